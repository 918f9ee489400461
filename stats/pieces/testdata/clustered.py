"""Records errors clustered by player, for the Lichess games of the reference data, in clustered.json.

In this folder:

    go run ../../../cmd/chesslab pieces ../../../../shared/data/games/lichess-standard.pgn.zst \\
        --min-elo 0 --min-games 0 --quick --export-features /tmp/features.csv
    python3 clustered.py /tmp/features.csv
"""
import json
import sys

import numpy as np
import pandas as pd
import statsmodels
import statsmodels.api as sm
from statsmodels.stats.sandwich_covariance import S_crosssection

PIECES = ["pawn", "knight", "bishop", "rook", "queen"]

games = pd.read_csv(sys.argv[1]).query("used == 1").reset_index(drop=True)
x = pd.DataFrame({"elo": games.white_elo - games.black_elo, "tempo": 1.0, **{piece: games[f"end8_{piece}"] for piece in PIECES}})
model = sm.GLM(games.result, np.log(10) / 400 * x, sm.families.Binomial())
fit = model.fit(tol=1e-12)
scores, bread = model.score_obs(fit.params.to_numpy()), fit.cov_params().to_numpy()


def meat(rows, groups):
    return S_crosssection(scores[rows], pd.factorize(groups)[0]) if len(groups) else 0


# A player in more than a tenth of the games is no cluster.
seats = pd.concat([games.white, games.black]).str.lower()
shares = seats.value_counts() / len(games)
seats = seats[seats.map(shares) <= 0.1]
clusters = seats.index.value_counts().reindex(games.index, fill_value=0)
pairs = games[["white", "black"]].apply(lambda pair: " ".join(sorted(pair.str.lower())), axis=1)
pairs = pairs.where(clusters > 0, games.index.astype(str))
by_player = meat(seats.index, seats) - meat(clusters == 2, pairs[clusters == 2]) + meat(clusters == 0, pairs[clusters == 0])
by_player /= 1 - (shares[shares <= 0.1] ** 2).sum()
errors = np.sqrt(np.maximum(np.diag(bread @ by_player @ bread), np.diag(bread @ meat(games.index, pairs) @ bread)))

terms = [
    {"name": name, "estimate": fit.params[name], "std_error": fit.bse[name], "std_error_clustered": error}
    for name, error in zip(x.columns, errors)
]
answer = {"model": "material", "snapshot": "end-8", "min_elo": 0, "n": len(games), "terms": terms}
json.dump({"statsmodels": statsmodels.__version__, "fits": [answer]}, open("clustered.json", "w"), indent=1)
