"""Records statsmodels' fits to the built-in sample in statsmodels.json.

The designs are built here, from the exported features, and share no code with chesslab.
In this folder:

    go run ../../../cmd/chesslab pieces --quick --export-features /tmp/features.csv
    python3 record.py /tmp/features.csv
"""
import json
import sys

import numpy as np
import pandas as pd
import patsy
import statsmodels
import statsmodels.api as sm

K = np.log(10) / 400
PIECES = ["pawn", "knight", "bishop", "rook", "queen"]
PASSED = ["passed234", "passed5", "passed6", "passed7"]

games = pd.read_csv(sys.argv[1])
games = games[(games[["white_elo", "black_elo"]].min(axis=1) >= 1500) & (games.earlier_games >= 50) & (games.plies >= 10)]
fits = []


def record(model, snapshot, n, names, estimates, errors, min_elo=1500):
    terms = [{"name": a, "estimate": round(b, 7), "std_error": round(c, 7)} for a, b, c in zip(names, estimates, errors)]
    fits.append({"model": model, "snapshot": snapshot, "min_elo": min_elo, "n": n, "terms": terms})


def glm(y, x):
    return sm.GLM(y, K * x, sm.families.Binomial()).fit(tol=1e-12)


def fit(model, snapshot, rows, columns, min_elo=1500):
    x = pd.DataFrame({"elo": rows.white_elo - rows.black_elo, "tempo": 1.0, **columns})
    result = glm(rows.result, x)
    record(model, snapshot, len(rows), x.columns, result.params, result.bse, min_elo)


for snapshot in ["random", "first", "second", "last"]:
    for model, terms in {"material": PIECES, "passed": PASSED, "both": PIECES + PASSED}.items():
        fit(model, snapshot, games, {term: games[f"{snapshot}_{term}"] for term in terms})

strong = games[games[["white_elo", "black_elo"]].min(axis=1) >= 1900]
fit("material", "random", strong, {piece: strong[f"random_{piece}"] for piece in PIECES}, 1900)

unequal = games[[f"random_{piece}" for piece in PIECES]].any(axis=1)
for model, phase in {
    "spline-ply": games.random_ply,
    "spline-share": np.floor(100 * games.random_ply / games.plies + 0.5),
    "spline-material": games.random_material,
}.items():
    knots = np.quantile(phase[unequal], [0.05, 0.275, 0.5, 0.725, 0.95], method="inverted_cdf")
    basis = patsy.cr(phase.to_numpy(float), knots=knots[1:-1], lower_bound=knots[0], upper_bound=knots[-1])
    fit(model, "random", games, {
        f"{piece}@{knot:g}": games[f"random_{piece}"] * basis[:, j] for piece in PIECES for j, knot in enumerate(knots)
    })

# Survival, with a row for every move from the sixth on.
games = games[games.plies > 10]
moves = []
for game in games.itertuples():
    changes = {int(ply): list(map(int, rest)) for ply, *rest in (word[1:].split("/") for word in game.history.split())}
    for move, ply in enumerate(range(0, game.plies, 2), 1):
        material = changes[ply] if ply in changes else material
        if move >= 6:
            moves.append([move, game.result if ply + 2 >= game.plies else 0.5, game.white_elo - game.black_elo, *material])
moves = pd.DataFrame(moves, columns=["move", "result", "elo", *PIECES])
starts = [6, *(np.quantile(moves.move[moves.result != 0.5], np.arange(1, 8) / 8, method="inverted_cdf") + 1)]
stages = pd.get_dummies(np.searchsorted(starts, moves.move, side="right")).to_numpy(float)
names, estimates, errors = [], [], []
for side, lead, win in [("white", 1, 1), ("black", -1, 0)]:
    at_risk = (moves.result != 1 - win).to_numpy()
    x = np.column_stack([lead * moves[["elo", *PIECES]], stages])
    result = glm((moves.result == win).to_numpy(float)[at_risk], x[at_risk])
    names += [f"{side}:{term}" for term in ["elo", *PIECES, *(f"move@{start}" for start in starts)]]
    estimates += list(result.params)
    errors += list(result.bse)
record("survival", None, len(games), names, estimates, errors)

with open("statsmodels.json", "w") as out:
    out.write('{"statsmodels": "%s", "fits": [\n%s\n]}\n' % (statsmodels.__version__, ",\n".join(map(json.dumps, fits))))
