"""The checks behind `victory-lane doctor`. None needs a person: the menu's Check the box has those."""
