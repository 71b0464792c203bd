import csv

from playwright.sync_api import expect

from tests.course.world import PASSWORD


def test_from_a_roster_file_to_a_signed_in_student_without_scripts(world, page_of, tmp_path):
    roster = tmp_path / "class.csv"
    roster.write_text('Name;E-mail;ID\n"Núñez, Zoë";zoe@example.edu;00123\n', encoding="cp1252")
    page = page_of(world.instructor, java_script_enabled=False)
    page.goto("/c/ml/people")
    page.get_by_role("link", name="Import a roster").click()
    page.get_by_label("CSV file").set_input_files(roster)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("region", name="To add")).to_contain_text("Núñez, Zoë")
    page.get_by_role("button", name="Import").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="new links").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())

    student = page_of(None, java_script_enabled=False)
    student.goto(next(row["link"] for row in rows if row["id"] == "00123"))
    student.get_by_label("Password").fill(PASSWORD)
    student.get_by_role("button", name="Set password").click()
    expect(student.get_by_role("link", name="Núñez, Zoë")).to_be_visible()
