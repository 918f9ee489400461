"""Writes rows.csv, and statsmodels' answers for it to statsmodels.json. Run it in this folder.

A row has White's score, the numbers of the two players, and the values of four terms.
"""
import json

import numpy as np
import statsmodels
import statsmodels.api as sm
from statsmodels.stats.sandwich_covariance import S_crosssection

random = np.random.default_rng(7)
n, players, noise = 1200, 50, 60
pairs = np.sort([random.choice(players, 2, replace=False) for _ in range(n)])
pairs = pairs[np.lexsort(pairs.T[::-1])]
x = np.column_stack([random.normal(0, 150, n).round(), np.ones(n), random.integers(-2, 3, n), random.random(n) < 0.1])
habits = random.normal(0, 1, (players, 4)) * [0.003, 0.4, 0.4, 0.6]
log_odds = (x * ([0.005, 0.3, 0.6, -1.2] + habits[pairs].sum(axis=1))).sum(axis=1)
y = random.binomial(2, 1 / (1 + np.exp(-log_odds))) / 2
np.savetxt("rows.csv", np.column_stack([y, pairs, x]), delimiter=",", fmt="%g")

model = sm.GLM(y, x, sm.families.Binomial())
fit = model.fit(tol=1e-13)
scores, bread = model.score_obs(fit.params), fit.cov_params()
by_player = S_crosssection(np.vstack([scores, scores]), pairs.T.ravel())
by_pair = S_crosssection(scores, np.unique(pairs, axis=0, return_inverse=True)[1].ravel())
shares = np.bincount(pairs.ravel()) / n
clustered = bread @ (by_player - by_pair) @ bread / (1 - shares @ shares)

# SIMEX's simulation as it is usually done: the mean of many fits with noise added.
noisy = []
for added in [0.5, 1, 1.5, 2]:
    errors = [np.outer(random.normal(0, noise * added**0.5, n), [1, 0, 0, 0]) for _ in range(500)]
    copies = [x + sign * error for error in errors for sign in (1, -1)]
    noisy.append(list(np.mean([sm.GLM(y, copy, sm.families.Binomial()).fit().params for copy in copies], axis=0)))

json.dump({
    "statsmodels": statsmodels.__version__, "estimates": list(fit.params), "errors": list(fit.bse), "p": list(fit.pvalues),
    "clustered": list(np.sqrt(np.diag(clustered))), "noise": noise, "noisy": noisy,
}, open("statsmodels.json", "w"), indent=1)
