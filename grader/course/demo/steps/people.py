"""Staff, and a class of made-up students."""

from itertools import cycle, islice

from grader.course import accounts, courses, people
from grader.course.demo.build import Demo
from grader.course.models.people import Enrolment, Role

ORDER = 10

_GIVEN = "Amara Björn Chen Dalia Emeka Farah Goran Hana Iñigo Jun Kavya Luca Mei Noor Omar Priya"
_FAMILY = "Adeyemi Berg Costa Dubois Haddad Ito Kowalski Mensah Novak O'Neill Park Rao Silva"
_CLASSMATES = 23


def add(demo: Demo) -> None:
    def person(name: str, mailbox: str, role: Role) -> Enrolment:
        user = accounts.create_user(demo.db, name, f"{mailbox}@example.edu", vouched=True)
        return courses.enrol(demo.db, demo.course, user, role)

    demo.staff.append(person("Ida Instructor", "instructor", Role.INSTRUCTOR))
    demo.staff.append(person("Asa Assistant", "assistant", Role.ASSISTANT))
    demo.staff[0].user.is_admin = True
    demo.students.append(person("Sam Student", "student", Role.STUDENT))
    for each in [*demo.staff, *demo.students]:
        demo.give_password(each)

    names = islice(zip(cycle(_GIVEN.split()), cycle(_FAMILY.split())), _CLASSMATES)
    for number, name in enumerate(names, start=2):
        demo.students.append(person(" ".join(name), f"student{number}", Role.STUDENT))
    for number, student in enumerate(demo.students, start=1):
        student.student_id, student.section = f"{1200 + number:06}", f"Lab {'AB'[number % 2]}"

    instructor = demo.staff[0].user
    people.drop(demo.db, person("Drew Lindqvist", "drew", Role.STUDENT), instructor)
    # Joined by code before being added, so the place waits for the address to be confirmed.
    courses.join(demo.db, demo.course, accounts.create_user(demo.db, "Tess", "tess@example.edu"))
    place = "Tess Varga", "tess@example.edu", Role.STUDENT, "Lab A", "001199"
    people.add(demo.db, demo.course, instructor, *place)
