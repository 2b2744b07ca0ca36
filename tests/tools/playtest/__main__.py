"""Plays the box with modelled children, and holds each figure against its target. Exits with 1 on a miss."""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from math import inf
from pathlib import Path
from statistics import median

from tqdm import tqdm

from tests.tools.manual import rewrite_between_marks
from tests.tools.playtest import slips, trials
from tests.tools.playtest.children import BOARDS, HABITS, HANDS, Evening, play

PAGE = Path(__file__).parents[3] / "docs/testing.md"


def evenings(seeds, most_pops):
    """Every habit and both hands, and little drivers, in each edition and layout. Even seeds use numbered cars."""
    for game, buttons, hands, seed in product(BOARDS, (3, 1), HANDS, seeds):
        usual = Evening(game, buttons, hands=hands, numbered=seed % 2 == 0, seed=seed, most_pops=most_pops)
        yield from (usual._replace(habit=habit) for habit in HABITS)
        yield usual._replace(little=True)


def played(evening):
    with tempfile.TemporaryDirectory() as folder:
        tally = play(evening, Path(folder))
    scenes, tally.moves_shown = tally.moves_shown, set()
    measured = evening.hands == "quick" and evening.buttons == 3 and evening.habit == "obedient"
    return evening, tally, trials.measure_pictures(scenes if measured else ())


def slip_evenings(count, most_pops):
    """The lap games and their editions that differ, with three buttons. Even seeds use numbered cars."""
    for game, seed in product(("cars-trouble", "trouble", "trouble-warp", "maedn"), range(1, count + 1)):
        yield Evening(game, 3, "forgetful", numbered=seed % 2 == 0, seed=seed, most_pops=most_pops)


def slip_rows(planned, fixed):
    def share(some, most=slips.MOST_PRESSES):
        quick = sum(fix.presses is not None and fix.presses <= most for fix in some)
        return f"{quick / len(some):.1%} of {len(some):,}" if some else "no slip", quick >= 0.9 * len(some) > 0

    what = f"Slips fixed in {slips.MOST_PRESSES} presses or fewer, 0 to {slips.LATEST} pops late"
    for game in dict.fromkeys(evening.game for evening in planned):
        some = [fix for evening, each in zip(planned, fixed, strict=True) for fix in each if evening.game == game]
        figure, met = share(some)
        yield f"{what}: {BOARDS[game].title}", figure, "90%", met
    every = [fix for each in fixed for fix in each]
    latest = [fix for fix in every if fix.pops_late == slips.LATEST]
    yield f"The same in all of them, {slips.LATEST} pops late", share(latest)[0], "", None
    yield "The same in all of them, by way of the menu and Fix board", share(every, slips.MOST_PRESSES - 2)[0], "", None
    yield "Slips that any offer fixes", share(every, inf)[0], "", None


def rows(results):
    """Each is what was measured, the figure, the target, and whether that is met or None if there is none."""

    def tallies(wanted):
        return [tally for evening, tally, _ in results if wanted(evening)]

    def differing(some):
        return sum(tally.differed_at is not None for tally in some)

    grabbers = tallies(lambda evening: evening.habit == "grabber")
    what = "A child who always moves the front car: games in which the boards differ"
    yield what, f"{differing(grabbers)} of {len(grabbers)}", "0", not differing(grabbers)
    rest = tallies(lambda evening: evening.habit not in ("grabber", "forgetful"))
    yield (
        "The same for every other habit but the forgetful",
        f"{differing(rest)} of {len(rest)}",
        "0",
        not differing(rest),
    )
    slips = [tally.differed_at for tally in tallies(lambda evening: evening.habit == "forgetful") if tally.differed_at]
    yield "The forgetful child: the boards differ by", f"pop {median(slips):g} (median)" if slips else "never", "", None

    everyone = tallies(lambda evening: True)
    ignored, first = sum(tally.ignored for tally in everyone), sum(tally.first_presses for tally in everyone)
    yield "First presses ignored", f"{ignored / first:.2%} of {first:,}", "under 1%", ignored < first / 100
    slowest = max(tally.result_seconds for tally in everyone)
    yield "From a press to its instruction, at the longest", f"{slowest:.2f} s", "1 s", slowest <= 1

    counted, presses, least_actions = trials.steady_pressing()
    figure = f"{counted} of {presses} count"
    yield "A child who presses every 0.7 s", figure, "the game goes on", least_actions >= 10
    right, tries = trials.slow_one_button_moves()
    what = "One button, moving the suggested car for 4, 5 or 8 s"
    yield what, f"that car in {right} of {tries}", "that car", right == tries

    pictures = [each for _, _, measured in results for each in measured]
    wrong = sum(wrong_word for wrong_word, _ in pictures)
    what = "The largest word on a move's screen is not whoever must act"
    yield what, f"{wrong} of {len(pictures):,}", "0", not wrong
    least = min(size for _, size in pictures if size is not None)
    yield "Which car to move, at the smallest", f"{least} pixels", "18 or more", least >= 18

    for little, target in ((False, 1.15), (True, 1.05)):
        for game in BOARDS:
            worst = _worst_ratio(results, game, little, "obedient", (1, 3))
            what = f"{BOARDS[game].title} against the dome" + (", little drivers" if little else "")
            yield what, f"{worst:.3f}", f"{target}", worst <= target
    for buttons in (3, 1):
        worst = max(_worst_ratio(results, game, False, "chooser", (buttons,)) for game in BOARDS)
        yield f"Choosers against the dome, {buttons}-button box", f"{worst:.3f}", "1.15", worst <= 1.15
    for name, little, habit in (
        ("obedient", False, "obedient"),
        ("choosers", False, "chooser"),
        ("little drivers", True, "obedient"),
    ):
        some = [t for e, t, _ in results if (e.game, e.little, e.habit) == ("cars-trouble", little, habit)]
        per_pop = sum(tally.presses for tally in some) / sum(tally.pops for tally in some)
        yield f"Presses a pop in Cars Trouble, {name}", f"{per_pop:.2f}", "", None


def _worst_ratio(results, game, little, habit, layouts):
    """Over the seeds together, for the hands and the layout that fare worst."""
    ratios = []
    for hands, buttons in product(HANDS, layouts):
        wanted = (game, little, habit, hands, buttons)
        some = [t for e, t, _ in results if (e.game, e.little, e.habit, e.hands, e.buttons) == wanted]
        ratios.append(sum(tally.box_seconds for tally in some) / sum(tally.dome_seconds for tally in some))
    return max(ratios)


def table(found):
    verdicts = {True: "met", False: "**missed**", None: "reported"}
    lines = [f"| {what} | {figure} | {target} | {verdicts[met]} |" for what, figure, target, met in found]
    return "\n".join(["| Measured | Figure | Target | Result |", "|---|---|---|---|", *lines])


def summary(found):
    """For the manual: every missed target, and how Cars Trouble compares with the dome."""
    verdicts = [met for *_, met in found if met is not None]
    shown = [row for row in found if row[-1] is False or row[0].startswith("Cars Trouble against")]
    return f"Of {len(verdicts)} targets, {sum(verdicts)} are met, and every miss is below.\n\n{table(shown)}"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.tools.playtest", description=__doc__)
    parser.add_argument("--seeds", type=int, default=2, help="games for each habit, hands, game and layout")
    parser.add_argument("--pops", type=int, default=10_000, help="ends each game after so many")
    parser.add_argument("--slips", type=int, default=40, help="games of each kind in which slips are fixed")
    parser.add_argument("--write", action="store_true", help="rewrite the table in docs/testing.md")
    args = parser.parse_args()
    planned = list(evenings(range(1, args.seeds + 1), args.pops))
    with ProcessPoolExecutor() as pool:
        results = list(tqdm(pool.map(played, planned), total=len(planned), unit=" games", leave=False, disable=None))
        slipping = list(slip_evenings(args.slips, args.pops))
        fixed = list(tqdm(pool.map(slips.timed_fixes, slipping), total=len(slipping), leave=False, disable=None))
    found = [*rows(results), *slip_rows(slipping, fixed)]
    report = f"{len(results)} games, {sum(tally.pops for _, tally, _ in results):,} pops"
    report += f", and {len(slipping)} games with slips."
    print(f"{report}\n\n{table(found)}")
    if args.write:
        rewrite_between_marks(PAGE, "make playtest", f"{report} {summary(found)}")
    return int(any(met is False for *_, met in found))


if __name__ == "__main__":
    sys.exit(main())
