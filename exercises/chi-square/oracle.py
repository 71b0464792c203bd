from scipy.stats.contingency import chi2_contingency, crosstab


def chi_square(labels, groups):
    return chi2_contingency(crosstab(groups, labels).count, correction=False).statistic
