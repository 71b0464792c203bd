"""From an empty install to exported grades, in a browser, against `grader serve` itself."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.course.world import PASSWORD
from tests.web.helpers import running

# Right but for strings, so that both doors have a partial score to agree on.
ANSWER = """import numpy as np
def gini(labels):
    p = np.bincount(labels) / max(len(labels), 1)
    return p @ (1 - p)
"""


def downloaded_rows(page, control):
    with page.expect_download() as download:
        control.click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def set_up_course(page, link, roster):
    page.goto(link)
    page.locator("[name=name]").fill("Ida Instructor")
    page.locator("[name=email]").fill("ida@example.edu")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.locator("[name=title]").fill("Machine learning")
    page.locator("[name=slug]").fill("ml")
    page.keyboard.press("Enter")

    page.get_by_role("link", name="Assignments", exact=True).click()
    page.get_by_role("link", name="New assignment").first.click()
    page.get_by_label("Title").fill("Homework 1")
    page.locator("[name='exercise.gini.chosen']").check()
    page.locator("[name='exercise.gini.weight']").fill("20")
    page.get_by_role("button", name="Save").click()

    page.get_by_role("link", name="People", exact=True).click()
    page.get_by_role("link", name="Import a roster").first.click()
    page.get_by_label("CSV file").set_input_files(roster)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import").click()
    rows = downloaded_rows(page, page.get_by_role("button", name="new links"))
    return {row["id"]: row["link"] for row in rows}


def hand_in(page, invitation, file):
    page.goto(invitation)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Set password").click()
    page.get_by_role("link", name="Gini impurity", exact=True).first.click()
    page.locator("[type=file]").set_input_files(file)
    page.get_by_role("button", name="Submit").click()
    result = page.get_by_role("region", name="Result")
    expect(result).to_contain_text("A label is only a name", timeout=60_000)


def test_a_course_from_an_empty_install_to_exported_grades(browser, tmp_path):
    roster, answer = tmp_path / "class.csv", tmp_path / "hw1.py"
    roster.write_text('name,email,id\n"Núñez, Zoë",zoe@example.edu,00123\nBo,bo@example.edu,7\n')
    answer.write_text(ANSWER)
    with running("serve", env=os.environ | {"GRADER_DATA": str(tmp_path / "data")}) as (server, _):
        link = next(line for line in server.stdout if "/setup/" in line).strip()
        staff, student = browser.new_page(), browser.new_page()
        hand_in(student, set_up_course(staff, link, roster)["00123"], answer)

        staff.get_by_role("link", name="Dashboard").click()
        expect(staff.get_by_text("integer-labels-only")).to_be_visible()
        staff.get_by_role("link", name="Gradebook").click()
        grades = downloaded_rows(staff, staff.get_by_role("link", name="Download CSV"))
        staff.get_by_role("link", name="Settings").click()
        seed = re.search(r"--seed (\w+)", staff.content())[1]
        student.close()
        staff.close()

    assert [(row["name"], row["id"], row["total"]) for row in grades] == [
        ("Bo", "7", "0"),
        ("Núñez, Zoë", "00123", "18"),
    ]
    offline = [Path(sys.executable).with_name("grader"), "grade", "--format=jsonl", "--seed", seed]
    assert json.loads(subprocess.check_output([*offline, answer]))["score"] == 9
