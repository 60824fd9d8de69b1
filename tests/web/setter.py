"""A setter in plain Python, who has only what the page is offered."""

import json

import satpuzzle as sp
from satpuzzle.web.desk import views
from satpuzzle.web.desk.editor import blank, opened, restored
from satpuzzle.web.desk.edits import edited


class Setter:
    """Places are (row, column), with the centres of cells at whole numbers."""

    def __init__(self, start, shape=None):
        self.work = (blank(start, shape) if isinstance(start, str) else opened(start)).to_json()
        self.look()

    def look(self):
        self.view = json.loads(json.dumps(views.view(restored(self.work))))
        self.tools = {tool["name"]: tool for tool in self.view["tools"]}
        return self.view

    @property
    def board(self):
        return sp.parse(self.look()["text"])

    @property
    def fault(self):
        fault = self.look()["fault"]
        return fault and (fault["words"], [(y - 0.5, x - 0.5) for x, y in fault["at"]])

    def do(self, **edit):
        editor, typed = edited(self.work, edit)
        editor.settled()
        self.work = json.loads(json.dumps(editor.to_json()))
        return typed

    def use(self, tool, *places, erases=False):
        self.do(tool=tool, at=self._offered(tool, places), erases=erases)

    def type(self, tool, place, text):
        typed = ""
        for key in text:
            assert key in self.tools[tool]["pad"] or tool == "label"
            typed = self.do(tool=tool, at=self._offered(tool, [place]), key=key, typed=typed)

    def set(self, control, value):
        self.do(control=control, value=value)

    def _offered(self, tool, places):
        points = [[round(column + 0.5, 2), round(row + 0.5, 2)] for row, column in places]
        assert all(point in self.view["placings"][self.tools[tool]["placing"]] for point in points)
        return points
