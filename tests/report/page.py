"""A report as its reader meets it."""

from html.parser import HTMLParser

from medparity.report.html import render_report


class Page(HTMLParser):
    """A report's tags, and the text of each section."""

    def __init__(self, found, quotes=None):
        super().__init__()
        self.tags, self._parts, self._section = [], [], None
        self.feed(render_report(found, quotes))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if tag == "section":
            self._section = dict(attrs)["id"]

    def handle_data(self, data):
        if self.lasttag != "style":
            self._parts.append((self._section, data))

    def text(self, *sections):
        parts = (data for section, data in self._parts if not sections or section in sections)
        return " ".join("".join(parts).split())

    @property
    def opening(self):
        return self.text(None, "verdict", "found", "tested", "sure")
