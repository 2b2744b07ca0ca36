"""The parts of the manual that a measuring command writes."""


def rewrite_between_marks(page, command, text):
    begin, end = (f"<!-- {command}: {mark} -->" for mark in ("begin", "end"))
    before, _, rest = page.read_text(encoding="utf-8").partition(begin)
    page.write_text(f"{before}{begin}\n{text}\n{rest[rest.index(end) :]}", encoding="utf-8")
