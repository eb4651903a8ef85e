#!/usr/bin/env python3
"""List what the released crates promised and today's do not keep.

usage: public_api.py RELEASED TODAY

Each folder holds rustdoc's JSON for a workspace, from one toolchain. A promise is a public path
with its kind, its signature, or a trait that it implements. A type in a signature is known by its
name, so it may move to another module.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]
# A path, what is said of it, and the details that must stay the same.
Promise = tuple[str, str, str]

AUTO_TRAITS = ("Send", "Sync")
# What a caller cannot notice, or is checked as a promise of its own.
IGNORED_KEYS = ("id", "is_const", "has_body", "const", "value", "expr")


@dataclass
class Item:
    workspace: "Workspace"
    crate: Json
    json: Json

    @property
    def kind(self) -> str:
        return str(next(iter(self.json["inner"])))

    @property
    def inner(self) -> Any:
        return self.json["inner"][self.kind]

    def find(self, number: int | None) -> "Item | None":
        """The item with this id, unless it is hidden or from outside the workspace."""
        if found := self.crate["index"].get(str(number)):
            return Item(self.workspace, self.crate, found)
        place = self.crate["paths"].get(str(number))
        return self.workspace.definitions.get(key_of(place)) if place else None

    def each(self, numbers: list[int | None]) -> list["Item"]:
        return [item for number in numbers if (item := self.find(number))]

    def plain(self, value: Any) -> Any:
        """A signature without ids, modules, parameters' names and simple aliases."""
        match value:
            case {"resolved_path": {"id": number}} if (
                (alias := self.find(number)) and alias.kind == "type_alias" and not alias.inner["generics"]["params"]
            ):
                return alias.plain(alias.inner["type"])
            case {"path": str(path), "id": number, "args": arguments}:
                name = self.crate["paths"].get(str(number), {"path": path.split("::")})["path"][-1]
                return [name, self.plain(arguments)]
            case {"inputs": inputs, "is_c_variadic": _, "output": output}:
                return [[self.plain(kind) for _, kind in inputs], self.plain(output)]
            case dict():
                return {key: self.plain(part) for key, part in value.items() if key not in IGNORED_KEYS}
            case list():
                return [self.plain(part) for part in value]
        return value

    def members(self) -> tuple[list["Item"], bool]:
        """The fields, variants or trait items, and whether a user may list them all."""
        match self.inner:
            case {"variants": numbers, "has_stripped_variants": has_hidden}:
                pass
            case {"kind": {"plain": body} | {"struct": body}}:
                numbers, has_hidden = body["fields"], body["has_stripped_fields"]
            case {"kind": {"tuple": numbers}}:
                has_hidden = None in numbers
            case _:
                numbers, has_hidden = self.inner.get("items", []), False
        return self.each(numbers), not has_hidden and "non_exhaustive" not in str(self.json["attrs"])

    def is_optional(self) -> bool:
        """Whether those who implement its trait may leave it out."""
        return self.kind == "function" and bool(self.inner["has_body"])

    def promises(self, path: str) -> Iterator[Promise]:
        yield path, self.kind, ""
        if self.kind == "module":
            yield from self.contents(path)
        elif self.kind in ("struct", "enum", "variant", "trait"):
            members, is_exhaustive = self.members()
            if is_exhaustive:
                names = sorted(member.json["name"] for member in members if not member.is_optional())
                yield path, "complete list of members", str(names)
            for member in members:
                yield from member.promises(f"{path}::{member.json['name']}")
            for block in self.each(self.inner.get("impls", [])):
                yield from block.implementation(path)
        elif self.kind != "macro":
            yield path, "signature", json.dumps(self.plain(self.inner))
            if self.kind == "function" and self.inner["header"]["is_const"]:
                yield path, "const", ""

    def contents(self, path: str) -> Iterator[Promise]:
        for item in self.each(self.inner["items" if self.kind == "module" else "variants"]):
            if item.kind != "use":
                yield from item.promises(f"{path}::{item.json['name']}")
            elif not (target := item.find(item.inner["id"])):
                yield f"{path}::{item.inner['name']}", "re-export", ""
            elif item.inner["is_glob"]:
                yield from target.contents(path)
            else:
                yield from target.promises(f"{path}::{item.inner['name']}")

    def implementation(self, path: str) -> Iterator[Promise]:
        if not self.inner["trait"]:
            for item in self.each(self.inner["items"]):
                yield from item.promises(f"{path}::{item.json['name']}")
            return
        name, arguments = self.plain(self.inner["trait"])
        is_written = not self.inner["is_synthetic"] and not self.inner["blanket_impl"]
        if (is_written or name in AUTO_TRAITS) and not self.inner["is_negative"]:
            yield path, f"impl {name}", json.dumps([arguments, self.plain(self.inner["for"])])


def key_of(place: Json) -> tuple[str, ...]:
    return place["kind"], *place["path"]


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.roots: list[Item] = []
        self.definitions: dict[tuple[str, ...], Item] = {}
        for file in folder.glob("*.json"):
            crate = json.loads(file.read_text())
            self.roots.append(Item(self, crate, crate["index"][str(crate["root"])]))
            for number in crate["paths"].keys() & crate["index"].keys():
                self.definitions[key_of(crate["paths"][number])] = Item(self, crate, crate["index"][number])

    def promises(self) -> set[Promise]:
        return {promise for root in self.roots for promise in root.promises(root.json["name"])}


def main() -> int:
    if len(sys.argv) != 3 or not (released := Workspace(Path(sys.argv[1])).promises()):
        sys.exit(__doc__)
    broken = released - Workspace(Path(sys.argv[2])).promises()
    for path, what, _ in sorted(broken):
        print(f"{path}: {what} is gone or has changed")
    print(f"{len(broken)} promises broken, of {len(released)} about {len({path for path, _, _ in released})} paths")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
