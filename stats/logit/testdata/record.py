"""Writes rows.csv, and statsmodels' answers for it to statsmodels.json. Run it in this folder."""
import json

import numpy as np
import statsmodels
import statsmodels.api as sm

random = np.random.default_rng(7)
n = 400
x = np.column_stack([np.ones(n), random.normal(0, 150, n).round(), random.integers(-2, 3, n), random.random(n) < 0.1])
weight = random.integers(1, 4, n)
y = random.binomial(2 * weight, 1 / (1 + np.exp(-x @ [0.3, 0.005, 0.6, -1.2]))) / (2 * weight)
np.savetxt("rows.csv", np.column_stack([y, weight, x]), delimiter=",", fmt="%.17g")

answers = {"statsmodels": statsmodels.__version__}
for name, weights in {"plain": None, "weighted": weight}.items():
    fit = sm.GLM(y, x, sm.families.Binomial(), freq_weights=weights).fit(tol=1e-13)
    answers[name] = {"estimates": list(fit.params), "errors": list(fit.bse), "p": list(fit.pvalues)}
json.dump(answers, open("statsmodels.json", "w"), indent=1)
