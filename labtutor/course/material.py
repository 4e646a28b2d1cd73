"""What a lesson's module makes its exercises from: its notebook's answers, and its texts."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from random import Random
from typing import Any

from ..judging.exercise import Exercise, Sign, mistake_from
from .answers import Answer, answers_in, built, needed, spoilt


class Material:
    """What a lesson's exercises are made from: its answers and texts, and the earlier lessons'."""

    def __init__(self, notebook: Path, texts: Path, earlier: "Material | None") -> None:
        self.texts = tomllib.loads(texts.read_text(encoding="utf-8"))
        self.answers: list[Answer] = list(earlier.answers) if earlier else []
        self.answers += answers_in(notebook)
        self.mistakes: dict[str, Any] = dict(earlier.mistakes) if earlier else {}
        for name, own in self.texts.get("mistakes", {}).items():
            before = self.mistakes.get(name, {})
            edits = before.get("like", []) + own.get("like", [])
            self.mistakes[name] = before | own | {"like": edits}

    def exercise(
        self,
        name: str,
        cases: Callable[[Random], Iterable[tuple[Any, ...]]],
        kinds: str = "",
        signs: Mapping[str, Sign] = {},
        rules: Mapping[str, Sign] = {},
        **options: Any,
    ) -> Exercise:
        """The exercise whose answer is the notebook's function `name`.

        A mistake is known by its `signs`, or by the edits under `like` in the texts, which turn a
        worked answer into a wrong one. `rules` fail a case even if its result is right.
        The one that is also under `form` changes only how an answer is reported.
        """
        used = needed(self.answers, name)
        likes = [
            mistake_from(
                mistake, text, like=spoilt(used, answer, edit), _is_of_form=edit == text.get("form")
            )
            for mistake, text in self.mistakes.items()
            for edit in text.get("like", [])
            for answer in used
            if all(old in answer.source for old in edit[::2])
        ]
        known, broken = (
            [mistake_from(key, self.mistakes[key], when=sign) for key, sign in group.items()]
            for group in (signs, rules)
        )
        hints = self.texts["hints"][name]
        answer = built(used)
        return Exercise(answer, cases, hints, likes + known, kinds=kinds, rules=broken, **options)
