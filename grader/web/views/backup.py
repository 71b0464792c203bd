"""An administrator downloads a backup of the whole installation."""

from flask import Blueprint, Response, render_template
from flask.blueprints import BlueprintSetupState

from grader.course.backup import saving, serving
from grader.web.access import Access, allow
from grader.web.context import service
from grader.web.downloads import private_download
from grader.web.features import Panel

blueprint = Blueprint("backup", __name__)


@blueprint.record_once
def _announce(state: BlueprintSetupState) -> None:
    serving.announce(state.app.extensions["service"], state.app)


def _panel() -> str:
    return render_template(
        "records/backup.html", own_folders=serving.own_folders_of(service().folder)
    )


@blueprint.post("/backup")
@allow(Access.ADMIN)
def download() -> Response:
    return private_download(saving.nameless_backup(service()), saving.default_name())


PANELS = [Panel("admin", _panel, order=80)]
