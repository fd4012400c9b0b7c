"""A page's plain text: an Output runs from its label to the next empty line."""

from lockstep.guard.elements import Block, Element, Slot
from lockstep.guard.labels import Labels
from lockstep.guard.readers.source import Source


def read_plain(source: Source, labels: Labels) -> list[Element]:
    elements: list[Element] = []
    lines, row = source.lines, 0
    while row < len(lines):
        label, row = row, row + 1
        if not labels.ends_in_label(lines[label]):
            continue
        while row < len(lines) and not lines[row].strip():
            row += 1
        first = row
        while row < len(lines) and lines[row].strip():
            row += 1
        slot = Slot("bare", source.starts[first], source.starts[row])
        elements.append(Block(label + 1, first + 1, "output", tuple(lines[first:row]), slot))
    return elements
