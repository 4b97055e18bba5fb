"""The span ranker of Lee et al. (2017, 2018), one stage to a file, in plain torch.

A batch is its documents laid end to end, so no stage loops over documents.
"""
