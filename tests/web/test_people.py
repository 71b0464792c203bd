import csv
import html
import io
import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from grader.course import accounts, addresses, courses, people
from grader.course.models.base import utc_now
from grader.course.models.passwords import PasswordLink
from grader.course.models.people import Role
from tests.course.world import PASSWORD

PEOPLE = "/c/ml/people"
ROSTER = 'name,email,id\n"Núñez, Zoë",zoe@example.edu,00123\n=1+1,kim@example.edu,7\n'


@pytest.fixture
def ida(world, client_of):
    return client_of(world.instructor)


def import_file(client, text=ROSTER):
    preview = client.send(f"{PEOPLE}/import", file=(io.BytesIO(text.encode("cp1252")), "a.csv"))
    carried = html.unescape(re.search(r'name="roster" value="(.*?)"', preview.text)[1])
    assert client.send(f"{PEOPLE}/import/apply", roster=carried).status_code == 302


def link_in(response):
    return re.search(r"/password/\w+", response.text)[0]


def link_for(client, user, purpose="reset"):
    return client.send(f"{PEOPLE}/{user.id}/link", purpose=purpose)


def invitations(client, **options):
    table = client.send(f"{PEOPLE}/invitations", **options).data.decode("utf-8-sig")
    return {row["email"]: row for row in csv.DictReader(io.StringIO(table))}


def join_as(app, world, email):
    client = app.test_client()
    code = world.course.join_code
    client.send("/join", join_code=code, name="Mallory", email=email, password=PASSWORD)
    return client


def place_of(world, email):
    world.db.expire_all()
    return courses.enrolment_of(world.db, world.course, accounts.user_by_email(world.db, email))


def test_names_and_ids_survive_import_and_export(ida):
    import_file(ida)
    import_file(ida)
    assert ida.get(f"{PEOPLE}?search=zoë+núñez").text.count("Núñez, Zoë") == 1
    rows = invitations(ida)
    assert [rows["zoe@example.edu"][each] for each in ("name", "id")] == ["Núñez, Zoë", "00123"]
    assert rows["kim@example.edu"]["name"] == "'=1+1"


def test_a_link_works_once_and_opening_it_spends_nothing(app, world, ida, client):
    import_file(ida)
    link = invitations(ida)["zoe@example.edu"]["link"]
    assert link[-40:] not in world.db.scalars(select(PasswordLink.token_hash)).all()
    assert ida.send(f"{PEOPLE}/invitations").status_code == 422
    second = invitations(ida, again="")["zoe@example.edu"]["link"]
    assert [client.get(link).status_code for _ in range(2)] == [200, 200]
    assert client.send(link, password="short").status_code == 422
    client.send(link, password=PASSWORD)
    assert client.get("/c/ml/").status_code == 200
    for spent in (link, second):
        assert app.test_client().send(spent, password="another one").status_code == 404


def test_a_link_ends_with_time_a_newer_link_or_a_drop(world, ida, client):
    first, second = (link_in(link_for(ida, world.student.user)) for _ in range(2))
    assert [client.get(each).status_code for each in (first, second)] == [404, 200]
    world.db.scalars(select(PasswordLink)).one().expires_at = utc_now() - timedelta(seconds=1)
    world.db.commit()
    assert client.get(second).status_code == 404
    third = link_in(link_for(ida, world.student.user))
    ida.send(f"{PEOPLE}/places/{world.student.id}/drop")
    assert client.get(third).status_code == 404


@pytest.mark.parametrize("gain", ["is_admin", "may_create_courses", "place", "dropped", "held"])
def test_an_instructors_link_reaches_no_one_with_standing_elsewhere(world, ida, client, gain):
    sam = world.student.user
    earlier = link_in(link_for(ida, sam))
    other = courses.create_course(world.db, "other", "Other")
    if gain == "held":
        sam.email_vouched = False
        people.add(world.db, other, None, "Sam", sam.email, Role.INSTRUCTOR)
    elif gain in ("place", "dropped"):
        courses.enrol(world.db, other, sam).dropped = gain == "dropped"
    else:
        setattr(sam, gain, True)
    world.db.commit()
    assert client.send(earlier, password=PASSWORD).status_code == 404
    assert link_for(ida, sam).status_code == 422
    assert sam.email not in invitations(ida, again="")


def test_no_id_from_another_course_is_taken(world, ida):
    kim = world.person("Kim", course=courses.create_course(world.db, "other", "Other"))
    paths = [f"{kim.user_id}{each}" for each in ("", "/link", "/confirm", "/release")]
    for path in [*paths, f"places/{kim.id}/drop", f"places/{kim.id}/restore"]:
        assert ida.send(f"{PEOPLE}/{path}", role="student").status_code == 404


def test_a_join_code_claims_no_rostered_account(app, world, ida):
    import_file(ida)
    assert join_as(app, world, "ZOE@example.edu").get("/c/ml/").status_code == 302


@pytest.mark.parametrize("made_it", ["yes", "no"])
def test_an_invitation_settles_a_claimed_address(app, world, ida, client, made_it):
    claimant = join_as(app, world, "zoe@example.edu")
    import_file(ida)
    claimed = place_of(world, "zoe@example.edu")
    assert claimed.student_id == ""
    link = invitations(ida)["zoe@example.edu"]["link"]
    assert client.send(link, password="her own one").status_code == 422
    client.send(link, password="her own one", made_it=made_it)

    zoe = place_of(world, "zoe@example.edu")
    assert (zoe.user.name, zoe.student_id, zoe.user.email_vouched) == ("Núñez, Zoë", "00123", True)
    assert (zoe is claimed, claimed.dropped) == (made_it == "yes", made_it == "no")
    assert [each.get("/c/ml/").status_code for each in (client, claimant)] == [200, 302]


def test_dropping_a_claimant_does_not_shut_out_the_owner(app, world, ida, client):
    join_as(app, world, "zoe@example.edu")
    ida.send(f"{PEOPLE}/places/{place_of(world, 'zoe@example.edu').id}/drop")
    import_file(ida)
    client.send(invitations(ida)["zoe@example.edu"]["link"], password=PASSWORD, made_it="no")
    assert client.get("/c/ml/").status_code == 200


def test_a_claimed_address_gains_no_staff_role_even_through_a_reset(app, world, ida):
    claimant = join_as(app, world, "tom@example.edu")
    tom = place_of(world, "tom@example.edu").user
    ida.send(f"{PEOPLE}/add", name="Tom", email=tom.email, role="instructor")
    assert ida.send(f"{PEOPLE}/{tom.id}", role="assistant").status_code == 422
    claimant.send(link_in(link_for(ida, tom)), password=PASSWORD, made_it="yes")
    assert claimant.get(PEOPLE).status_code == 403

    world.db.expire_all()
    owner = addresses.owner_of(world.db, "Tom", "tom@example.edu")
    assert owner is not tom
    assert courses.enrolment_of(world.db, world.course, owner).role is Role.INSTRUCTOR


def test_a_student_with_no_address_chooses_one(world, ida, client):
    import_file(ida, "name,id\nZoe,00123\n")
    link = invitations(ida)[""]["link"]
    assert client.send(link, email="sam@example.edu", password=PASSWORD).status_code == 422
    client.send(link, email="zoe@example.org", password=PASSWORD)
    zoe = place_of(world, "zoe@example.org")
    assert (zoe.student_id, zoe.user.self_claimed) == ("00123", True)


def test_a_course_keeps_an_instructor(world, ida):
    leave = f"{PEOPLE}/places/{world.instructor.id}/drop"
    assert ida.send(leave).status_code == 422
    assert ida.send(f"{PEOPLE}/{world.instructor.user_id}", role="student").status_code == 422
    ida.send(f"{PEOPLE}/{world.assistant.user_id}", role="instructor")
    assert ida.send(leave).location == "/courses"


def test_dropping_shuts_out_and_restoring_brings_back_the_work(world, ida, client_of):
    work, sam = f"/c/ml/submissions/{world.submit().id}", client_of(world.student)
    ida.send(f"{PEOPLE}/places/{world.student.id}/drop")
    assert sam.get(work).status_code == 404
    assert "sam@example.edu" in ida.get(f"{PEOPLE}?show=dropped").text
    ida.send(f"{PEOPLE}/places/{world.student.id}/restore")
    assert sam.get(work).status_code == 200


def test_the_list_takes_as_many_queries_for_a_larger_class(ida, queries):
    counts = []
    for size in (2, 60):
        import_file(ida, "name,id\n" + "".join(f"Kim {n},{n + 1}\n" for n in range(size)))
        with queries() as statements:
            ida.get(PEOPLE)
        counts.append(sum("jobs" not in each for each in statements))  # not the workers' polls
    assert counts[0] == counts[1]


def test_settings_and_the_join_code(world, ida, client_of):
    assert ida.send("/c/ml/settings", title="ML", zone="Mars").status_code == 422
    ida.send("/c/ml/settings", title="ML", zone="asia/tokyo", open_practice="on")
    old, sam = world.course.join_code, client_of(world.student)
    for change in ({"off": ""}, {}):
        ida.send("/c/ml/settings/join-code", **change)
        assert [sam.send("/join", join_code=each).status_code for each in (old, "")] == [422, 422]
    world.db.expire_all()
    assert (world.course.zone_name, world.course.open_practice) == ("Asia/Tokyo", True)
    assert sam.send("/join", join_code=world.course.join_code).location == "/c/ml/"


def test_an_administrator_says_who_may_create_courses(app, world, ida, client):
    world.instructor.user.is_admin = True
    world.db.commit()
    join_as(app, world, "tom@example.edu")
    assert ida.send("/admin/creators", name="Tom", email="tom@example.edu").status_code == 422
    link = link_in(ida.send("/admin/creators", name="Una", email="una@example.edu"))
    client.send(link, password=PASSWORD)
    assert client.send("/courses/new", title="AI", slug="ai", zone="UTC").status_code == 302
    assert client.get("/admin").status_code == 403
    assert link_in(ida.send("/admin/link", account="una@example.edu"))
    ida.send(f"/admin/creators/{accounts.user_by_email(world.db, 'una@example.edu').id}/revoke")
    assert client.get("/courses/new").status_code == 403
    assert ida.send(f"/admin/creators/{world.instructor.user_id}/revoke").status_code == 422
    assert ida.get("/admin").status_code == 200
