"""CoNLL-U with coreference in the `Entity` attribute, as CorefUD and GUM have it.

No library reads it for us. `conllu` only splits rows into columns: it knows nothing of `Entity`,
and keeps no line numbers for errors. udapi knows `Entity`, but it is under the GPL, names no lines
either, deletes a mention that never closes, and refuses one that crosses sentences.
"""
