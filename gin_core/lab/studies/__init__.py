"""The guide's advice on trial: paired experiments, their verdicts, and the results that ship."""
