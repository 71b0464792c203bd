"""Read who handed in each folder of a Gradescope export."""

from collections import defaultdict
from dataclasses import dataclass, field

import yaml

from grader.intake.entries import Entry
from grader.intake.errors import Unreadable
from grader.intake.limits import MAX_METADATA_BYTES, MAX_PATH_DEPTH


@dataclass
class Record:
    created_at: str = ""
    submitters: list[dict[str, str]] = field(default_factory=list)


@dataclass
class _Level:
    is_mapping: bool
    key: str | None = None  # whose value is being read


def read_metadata(entry: Entry) -> dict[str, Record]:
    """Records by folder. Read as a stream: the file holds every test result of every attempt."""
    records: dict[str, Record] = defaultdict(Record)
    levels: list[_Level] = []
    try:
        for event in yaml.parse(entry.read(MAX_METADATA_BYTES), yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                if len(levels) > MAX_PATH_DEPTH:
                    raise yaml.YAMLError
                if len(levels) == 3 and levels[1].key == ":submitters":
                    records[levels[0].key or ""].submitters.append({})
                levels.append(_Level(isinstance(event, yaml.MappingStartEvent)))
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                levels.pop()
            elif levels and isinstance(event, yaml.NodeEvent):
                text = getattr(event, "value", "")
                if levels[-1].is_mapping and levels[-1].key is None:
                    levels[-1].key = text
                    continue
                _store(records, levels, text)
            if levels:
                levels[-1].key = None
    except yaml.YAMLError as error:
        raise Unreadable(f"{entry.name} is damaged. Export the submissions again.") from error
    return records


def _store(records: dict[str, Record], levels: list[_Level], text: str) -> None:
    match [level.key for level in levels]:
        case [str(folder), ":created_at"]:
            records[folder].created_at = text
        case [str(folder), ":submitters", None, str(key)] if text not in ("~", "null"):
            records[folder].submitters[-1][key] = text.strip()
