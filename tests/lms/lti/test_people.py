import re

import pytest
from sqlalchemy import select

from grader.course import accounts, courses, links, people
from grader.course.errors import NotFound, Refused
from grader.course.models.lti import LmsCourse
from grader.course.models.passwords import Purpose
from grader.course.models.people import Enrolment, Role, User
from grader.lms import oidc
from grader.lms.lti import connections, twins
from tests.lms.lti.stand_in import CANVAS_TA, INSTRUCTOR, LEARNER, MEMBERSHIP, TEST_STUDENT, Lms

INSTITUTION = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#"


def place(world, name):
    world.db.expire_all()
    return world.db.scalars(select(Enrolment).join(User).where(User.name == name)).one_or_none()


@pytest.fixture
def sync(campus, client_of, world):
    def run():
        client = client_of(world.instructor)
        client.send("/c/ml/lms/1/sync")
        world.db.expire_all()
        return client.get("/c/ml/lms").text

    return run


def test_each_role_gives_its_own_rights_and_no_more(campus, lms, world):
    for number, (roles, expected) in enumerate(
        [
            ([LEARNER], Role.STUDENT),
            ([LEARNER, f"{INSTITUTION}Instructor", f"{INSTITUTION}Administrator"], Role.STUDENT),
            ([LEARNER, INSTRUCTOR], Role.STUDENT),
            (CANVAS_TA, Role.ASSISTANT),
            ([INSTRUCTOR], Role.INSTRUCTOR),
            ([f"{INSTITUTION}Instructor"], None),
            ([f"{MEMBERSHIP}#Mentor"], None),
            ([], None),
            (TEST_STUDENT, None),
        ]
    ):
        visit = campus.visit()
        page = visit.launch(lms.login_url(lms.add(f"P{number}", roles)))
        if "Do you have an account" in page.text:
            visit.answer(page, account="new")
        enrolment = place(world, f"P{number}")
        assert (enrolment and enrolment.role) is expected, roles
        dashboard = visit.get(f"{campus.site}/c/ml/dashboard", allow_redirects=False)
        assert (dashboard.status_code == 200) == bool(enrolment and enrolment.is_staff)


def test_an_assistant_who_becomes_a_learner_loses_their_rights(campus, lms, world):
    asa = lms.add("Asa", CANVAS_TA)
    campus.open_as(asa, world.assistant)
    asa.roles = [LEARNER]
    campus.open(asa)
    assert world.assistant.role is Role.STUDENT


def test_the_only_instructor_is_not_let_in_as_a_learner(campus, world):
    campus.teacher.roles = [LEARNER]
    visit = campus.visit()
    assert "only instructor" in visit.launch(campus.lms.login_url(campus.teacher)).text
    assert visit.get(f"{campus.site}/c/ml/dashboard", allow_redirects=False).status_code == 302
    world.person("Ivy", Role.INSTRUCTOR)
    assert campus.open(campus.teacher).ok
    assert world.instructor.role is Role.STUDENT


@pytest.mark.parametrize("left_the_first", [False, True])
def test_a_second_section_does_not_undo_a_role_that_was_set_here(
    campus, lms, world, client_of, sync, left_the_first
):
    visit, tia = campus.visit(), lms.add("Tia", [INSTRUCTOR])
    visit.answer(visit.launch(lms.login_url(tia)), account="new")
    people.change_role(world.db, place(world, "Tia"), Role.ASSISTANT, world.instructor.user)
    world.db.commit()
    if left_the_first:
        tia.status = "Deleted"
        assert "Dropped: 1." in sync()
        tia.status = "Active"
    lms.context_id, visit = "course-2", campus.visit()
    visit.answer(visit.launch(lms.login_url(campus.teacher)), course="ml")
    instructor = client_of(world.instructor)
    instructor.send("/c/ml/lms/2/sync")
    assert "Added: 1." in instructor.get("/c/ml/lms").text
    assert place(world, "Tia").role is Role.ASSISTANT


def test_an_instructor_cannot_set_a_password_on_an_account_that_the_lms_opens(campus, lms, world):
    db, by = world.db, world.instructor.user
    earlier = links.issue(db, world.student.user, Purpose.RESET, by)
    db.commit()
    campus.open_as(lms.add("Sam"), world.student)
    campus.open(lms.add("Olga"))
    olga = place(world, "Olga").user
    with pytest.raises(NotFound):
        links.find(db, earlier.token)
    with pytest.raises(Refused, match="through an LMS"):
        links.issue(db, olga, Purpose.INVITATION, by)
    assert olga not in [each.user for each in links.invite_all(db, world.course, by, again=True)]
    people.vouch(db, world.course, olga, by)
    assert olga.email_vouched


def test_students_can_be_invited_once_their_lms_course_is_disconnected(
    campus, lms, world, client_of
):
    campus.open(lms.add("Olga", email=None))
    olga = place(world, "Olga").user
    client_of(world.instructor).send("/c/ml/lms/1/disconnect")
    assert olga in [each.user for each in links.invite_all(world.db, None, None, again=True)]


def test_a_code_pasted_while_signed_in_as_its_maker_leaves_one_account(unconnected, lms, world):
    visit = unconnected.visit(world.instructor)
    page = visit.answer(visit.launch(lms.login_url(unconnected.teacher)), account="new")
    code = connections.code_for(world.instructor, world.service.secret_key)
    assert visit.answer(page, code=code).url.endswith("/c/ml/")
    assert world.db.scalars(select(Enrolment).filter_by(role=Role.INSTRUCTOR)).all() == [
        world.instructor
    ]


def test_a_connection_code_works_once_and_opens_no_account(unconnected, lms, world):
    campus, bob = unconnected, lms.add("Bob", [INSTRUCTOR])
    world.instructor.user.is_admin = True
    world.db.commit()
    code = connections.code_for(world.instructor, world.service.secret_key)
    for lms.context_id, status in (("course-2", 200), ("course-3", 422)):
        visit = campus.visit()
        page = visit.launch(lms.login_url(bob, choosing=True))
        assert visit.answer(page, f"{campus.site}/lti/choose", code=code).status_code == status
    lms.context_id, visit = "course-2", campus.visit()
    assert visit.answer(visit.launch(lms.login_url(bob)), account="new").url.endswith("/c/ml/")
    assert visit.get(f"{campus.site}/admin/lms").status_code in (403, 404)


def test_a_learner_with_the_instructors_address_gets_an_account_of_their_own(campus, lms, world):
    campus.open(lms.add("Mal", email=world.instructor.user.email))
    assert (place(world, "Mal").role, place(world, "Mal").user.email) == (Role.STUDENT, None)


def test_a_shared_computer_does_not_offer_the_last_persons_account(campus, lms, world):
    visit = campus.visit()
    visit.launch(lms.login_url(lms.add("Kim")))
    assert "Lee" in visit.launch(lms.login_url(lms.add("Lee"))).text
    assert place(world, "Lee").user_id != place(world, "Kim").user_id


def test_a_student_with_a_password_signs_in_once_to_keep_their_account(campus, lms, world):
    kim = world.person("Kim", password="correct horse")
    person, visit = lms.add("Kim", email=kim.user.email), campus.visit()
    page = visit.launch(lms.login_url(person))
    assert "Sign in to my account" in visit.answer(page, account=kim.user_id).text
    form = visit.get(campus.site + re.search(r'href="(/sign-in\?.*?)"', page.text)[1])
    page = visit.answer(form, email=kim.user.email, password="correct horse")
    assert visit.answer(page, account=kim.user_id).url.endswith("/c/ml/")
    assert campus.open(person).url.endswith("/c/ml/")
    assert place(world, "Kim") is kim


def test_someone_whom_the_instructor_dropped_stays_out(campus, lms, world, sync):
    campus.open(kim := lms.add("Kim"))
    people.drop(world.db, place(world, "Kim"), world.instructor.user)
    world.db.commit()
    sync()
    assert campus.open(kim).status_code == 403


def test_only_an_instructor_of_both_courses_connects_them(unconnected, lms, world):
    campus = unconnected
    for roles in ([LEARNER], CANVAS_TA):
        assert campus.open(lms.add("Early", roles)).status_code == 403
    visit, page = campus.open_as(campus.teacher, world.assistant)
    assert visit.answer(page, course="ml").status_code == 422
    assert visit.answer(page, code="made up").status_code == 422
    assert visit.answer(page, slug="new", title="New", zone="UTC").status_code == 422
    assert world.db.scalar(select(LmsCourse)) is None

    campus.platform.instructors_create_courses = True
    world.db.commit()
    assert visit.answer(page, slug="new", title="New", zone="UTC").url.endswith("/c/new/")


def test_a_learner_cannot_choose_links(campus, lms):
    assert campus.open(lms.add("Kim"), choosing=True).status_code == 403


def test_a_copied_link_leads_to_the_new_courses_assignment_of_that_title(campus, lms, world):
    copied = lms.add_link(campus.choose(world.assign("gini")).item)
    world.course = courses.create_course(world.db, "next", "Next year")
    courses.enrol(world.db, world.course, world.instructor.user, Role.INSTRUCTOR)
    world.assign("entropy")
    lms.context_id, visit = "course-2", campus.visit()
    page = visit.answer(visit.launch(lms.login_url(campus.teacher, copied)), course="next")
    assert page.url.endswith("/c/next/exercises/entropy")


def test_a_sync_reads_every_page_and_follows_comings_and_goings(lms, world, sync):
    listed = [lms.add(f"Student{number}") for number in range(120)]
    lms.add("Test Student", TEST_STUDENT)
    lms.add("Gone").status = "Inactive"
    lms.add("Short", ["Learner"], email=None)
    assert "Added: 121. Dropped: 0." in sync()
    assert lms.paths.count("/members") == 3
    listed[7].status = "Deleted"
    assert "Added: 0. Dropped: 1." in sync()
    assert place(world, "Student7").dropped and not world.student.dropped
    listed[7].status = "Active"
    sync()
    assert courses.count_students(world.db, world.course) == 122


def test_a_sync_that_cannot_finish_changes_nothing_and_leaks_no_token(lms, world, site, sync):
    for number in range(60):
        lms.add(f"Student{number}")
    other = Lms(site)
    try:
        lms.next_page = f"{other.url}/members"
        assert "another site" in sync()
        lms.next_page = f"{lms.url}/members"
        assert "never come to an end" in sync()
        lms.outage = lambda: ("", 307, {"Location": f"{other.url}/token"})
        assert "redirect" in sync()
        lms.outage = lambda: b" " * (17 << 20)
        assert "over 16 MB" in sync()
    finally:
        other.close()
    assert other.paths == []
    assert courses.count_students(world.db, world.course) == 1


@pytest.mark.parametrize("in_another_course", [False, True])
def test_the_instructor_is_told_of_two_rows_and_joins_them(
    campus, lms, world, client_of, sync, in_another_course
):
    db, instructor = world.db, client_of(world.instructor)
    rostered = people.add(db, world.course, None, "Lee, Kim", "kim@example.edu", student_id="007")
    if in_another_course:
        courses.enrol(db, courses.create_course(db, "other", "Other"), rostered.user)
    db.commit()
    campus.open(person := lms.add("Kim Lee", email="Kim@example.edu"))
    work = [world.submit(student=each) for each in (rostered, place(world, "Kim Lee"))]
    assert "1 student may be on the roster twice" in instructor.get("/c/ml/dashboard").text

    assert not twins.find(db, world.course)[0].likely  # a namesake may be yet to come
    sync()
    [pair] = twins.find(db, world.course)
    assert pair.likely
    instructor.send("/c/ml/lms/twins", pair=pair.key)
    db.expire_all()
    kept = work[0].enrolment
    assert (work[1].enrolment, kept.student_id) == (kept, "007")
    assert courses.count_students(db, world.course) == 2
    assert "twice" not in instructor.get("/c/ml/dashboard").text
    visit = campus.visit()
    visit.launch(lms.login_url(person))
    assert visit.get(f"{campus.site}/c/ml/submissions/{work[0].id}").ok
    # An instructor's word must not open a course that is not theirs.
    assert visit.get(f"{campus.site}/c/other/").status_code == 404
    assert (kept.user is accounts.user_by_email(db, "kim@example.edu")) != in_another_course


def test_a_pair_with_a_rival_is_not_ticked(lms, world, sync):
    people.add(world.db, world.course, None, "Kim Lee", "kim@example.edu")
    world.db.commit()
    lms.add("Kim Lee", email="kim@example.edu")
    lms.add("Kim Lee", email="k.lee@lms.example.edu")
    page = sync()
    assert "Someone else matches too" in page and " checked" not in page


def test_joining_ends_a_password_that_the_lmss_person_has_not_shown(campus, lms, world):
    rostered = people.add(world.db, world.course, None, "Kim Lee", "kim@example.edu")
    accounts.set_password(rostered.user, "the instructor's")
    world.db.commit()
    campus.open(lms.add("Kim Lee"))
    [pair] = twins.find(world.db, world.course)
    twins.join(world.db, world.course, {pair.key}, world.instructor.user)
    assert place(world, "Kim Lee") is rostered
    with pytest.raises(Refused):
        accounts.authenticate(world.db, "kim@example.edu", "the instructor's")


def test_losing_an_address_to_single_sign_on_keeps_the_place_from_the_lms(campus, lms, world):
    campus.open(kim := lms.add("Kim", email="kim@example.edu"))
    oidc.by_address(world.db, oidc.Visitor("https://id.example.edu", "k", "K", "kim@example.edu"))
    world.db.commit()
    assert campus.open(kim).url.endswith("/c/ml/")


def test_namesakes_can_be_kept_apart(campus, lms, world, client_of):
    campus.open(lms.add("Sam"))
    [pair] = twins.find(world.db, world.course)
    assert not pair.likely
    client_of(world.instructor).send("/c/ml/lms/twins", pair=pair.key, apart="")
    assert twins.find(world.db, world.course) == []
    assert courses.count_students(world.db, world.course) == 2


def test_another_courses_connection_is_out_of_reach(campus, world, client_of):
    other = world.person("Olga", Role.INSTRUCTOR, courses.create_course(world.db, "other", "O"))
    for action in ("sync", "disconnect"):
        assert client_of(other).send(f"/c/other/lms/1/{action}").status_code == 404


def test_single_sign_on_joins_the_lmss_account_to_the_rosters(campus, lms, world):
    rostered = people.add(world.db, world.course, None, "Lee, Kim", "kim@example.edu")
    world.db.commit()
    campus.open(person := lms.add("Kim Lee", email="kim@example.edu"))
    work = world.submit(student=place(world, "Kim Lee"))
    visitor = oidc.Visitor("https://id.example.edu", "k", "Kim", "kim@example.edu")
    assert oidc.claim(world.db, visitor, work.enrolment.user) is rostered.user
    world.db.commit()
    assert "Lee, Kim" in campus.open(person).text
    assert (work.enrolment, place(world, "Kim Lee")) == (rostered, None)
