FAIR_STARTS: dict[str, dict[tuple[str, str], tuple[float, ...]]] = {"cars-trouble": {("random","normal"): (0,.5,.75,1)}}
