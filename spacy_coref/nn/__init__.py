"""The span ranker of Lee et al. (2017, 2018), one stage to a file, in plain torch.

`ranker_head.py` shows the whole. A batch is its documents laid end to end, so no stage loops over
documents.
"""
