title: "Coreference resolution for spaCy"
description: "Trains, evaluates and packages the bundled models from open data. See docs/training.md."

# Write paths with forward slashes, on Windows too: weasel reads a backslash as an escape.
vars:
  # A folder with the archives below, or with copies that are already unpacked.
  corpora: "assets"
  config: "configs/base.cfg"
  name: "base"
  steps: 2176
  refine_steps: 480
  modern_steps: 800
  # How many of TNE's texts `modern` learns from.
  news_texts: 1200
  # For `distil`: the run's name, its layers, its teacher, and a folder of your own .txt files.
  student: "fast"
  student_layers: 6
  teacher: "en_coref_base"
  texts: ""
  distil_steps: 2000
  # For `lessons`: the model that en_coref_large teaches. `study` takes as many steps.
  pupil: "en_coref_${vars.name}"
  lesson_steps: 3600
  # For `large`: the steps of its two phases.
  large_start_steps: 150
  large_steps: 4700
  # For `multilingual`: the steps of its three phases.
  xx_start_steps: 300
  xx_transfer_steps: 200
  xx_steps: 1500
  # For `dutch`.
  dutch_steps: 400
  # For `ontonotes`: the CoNLL-2012 folder, and a language, which is en, zh or ar.
  conll: "assets/conll-2012"
  lang: "en"
  encoder: "FacebookAI/xlm-roberta-large"
  ontonotes_steps: 20000
  version: "0.1.0"
  gpu_id: -1
  # The split of a corpus that is scored.
  split: "dev"
  # The folder in corpus/ from which `evaluate` takes CRAFT: "large" or "lessons" after
  # the workflow of that name.
  modern: "modern"

directories: ["assets", "corpus", "training", "packages"]

# The host is codeload, because weasel turns a github.com URL into one that does not exist.
# GitHub does not promise an archive's bytes, so the corpus step checks the files inside instead.
assets:
  - dest: "assets/litbank.zip"
    url: "https://codeload.github.com/dbamman/litbank/zip/3e50db0"
    description: "LitBank (CC BY 4.0)"
  - dest: "assets/litbank-splits.zip"
    url: "https://codeload.github.com/dbamman/lrec2020-coref/zip/e30de53"
    description: "The lists of LitBank's folds"
  - dest: "assets/gum.zip"
    url: "https://codeload.github.com/amir-zeldes/gum/zip/refs/tags/V11.1.0"
    description: "GUM and OntoGUM (annotations CC BY 4.0, texts by genre)"
  - dest: "assets/gap.zip"
    url: "https://codeload.github.com/google-research-datasets/gap-coreference/zip/83135f2"
    description: "GAP (Apache-2.0)"
  - dest: "assets/tne.zip"
    url: "https://codeload.github.com/yanaiela/TNE/zip/cf4a605"
    description: "TNE (MIT, text from Wikinews)"
  - dest: "assets/craft.zip"
    url: "https://codeload.github.com/UCDenver-ccp/CRAFT/zip/2abe82b"
    description: "CRAFT (annotations CC BY 3.0, texts by article)"
  - dest: "assets/winogrande.zip"
    url: "https://codeload.github.com/zhang-edward/WinoGrande/zip/ea61ada"
    description: "A copy of WinoGrande 1.1 (CC BY 2.0)"
  - dest: "assets/raw/re-docred.zip"
    url: "https://codeload.github.com/tonytan48/Re-DocRED/zip/ccfb54f"
    description: "Re-DocRED (MIT, text from Wikipedia), as raw text"
  - dest: "assets/raw/qmsum.zip"
    url: "https://codeload.github.com/Yale-LILY/QMSum/zip/83d7768"
    description: "QMSum (MIT), as raw text"
  - dest: "assets/raw/site-policy.zip"
    url: "https://codeload.github.com/github/site-policy/zip/1299259"
    description: "GitHub's site policies (CC0), as raw text"
  - dest: "assets/winobias.zip"
    url: "https://codeload.github.com/uclanlp/corefBias/zip/0bce984"
    description: "WinoBias (MIT), for evaluation only"
  - dest: "assets/openboek.zip"
    url: "https://codeload.github.com/andreasvc/openboek/zip/23f7969"
    description: "OpenBoek (CC BY 4.0), Dutch"
  - dest: "assets/narc.zip"
    url: "https://codeload.github.com/ltgoslo/NARC/zip/2769503"
    description: "NARC (CC0), Norwegian"
  - dest: "assets/fr-litbank.zip"
    url: "https://codeload.github.com/lattice-8094/fr-litbank/zip/4b19789"
    description: "fr-litbank (CC BY-SA), French"
  - dest: "assets/gerdracor.zip"
    url: "https://codeload.github.com/quadrama/gerdracor-coref/zip/3e6f6bb"
    description: "GerDraCor-Coref (CC0), German"
  - dest: "assets/corefud-samples.zip"
    url: "https://lindat.mff.cuni.cz/repository/xmlui/bitstream/handle/11234/1-5896/CorefUD-1.3-public.zip"
    description: "CorefUD 1.3, for Spanish AnCora (CC BY 4.0) and Russian RuCor (CC BY-SA 4.0)"

workflows:
  train: ["corpus", "fit", "refine", "modern-corpus", "modern", "lessons-corpus", "study", "parts"]
  large: ["corpus", "large-corpus", "large-start", "large-fit", "large-parts"]
  distil: ["corpus", "teach", "student-parts"]
  lessons: ["corpus", "lessons-corpus", "lessons-fit", "lessons-parts"]
  all: ["corpus", "fit", "refine", "modern-corpus", "modern", "lessons-corpus", "study", "parts", "evaluate", "package"]
  multilingual: ["corpus", "xx-corpus", "xx-start", "xx-transfer", "xx-fit", "xx-evaluate"]
  dutch: ["dutch-corpus", "dutch-fit", "dutch-evaluate", "dutch-package"]
  ontonotes: ["ontonotes-corpus", "ontonotes-fit", "ontonotes-evaluate"]

# A command with quotes in it starts with scripts/unquote.py, which Windows needs.
commands:
  - name: "corpus"
    help: "Unpack and check the assets, and write the splits as DocBins"
    script:
      - 'python scripts/unquote.py scripts/unpack_assets.py "${vars.corpora}" litbank litbank-splits gum gap tne winobias'
      - 'python scripts/unquote.py scripts/write_corpora.py "${vars.corpora}" assets/everyday/train.txt corpus'
      - 'python scripts/unquote.py scripts/write_retold.py "${vars.corpora}" corpus/train corpus/retold'
      - "python scripts/write_groups.py corpus/train assets/groups/train.txt corpus/groups.spacy"
    deps: ["${vars.corpora}", "assets/everyday/train.txt", "assets/groups/train.txt"]
    outputs: ["corpus/train", "corpus/dev", "corpus/test", "corpus/retold", "corpus/groups.spacy"]

  - name: "fit"
    help: "Train the first phase, or resume a run that was stopped"
    script:
      - >-
        python scripts/unquote.py -m spacy_coref train
        "${vars.config}" --output "training/${vars.name}_start"
        --paths.train corpus/train --paths.dev corpus/dev
        --training.max_steps ${vars.steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/train", "corpus/dev", "${vars.config}"]
    no_skip: true

  - name: "refine"
    help: "Train it further, with sentences retold against gender stereotypes"
    script:
      - >-
        python scripts/unquote.py -m spacy_coref train
        configs/refine.cfg --output "training/${vars.name}_refined"
        --paths.start "training/${vars.name}_start/compact"
        --paths.train corpus/retold --paths.dev corpus/dev
        --training.max_steps ${vars.refine_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/retold", "corpus/dev", "training/${vars.name}_start/compact"]
    no_skip: true

  - name: "modern-corpus"
    help: "Add news, science, hard pronouns and plain cases to the corpus"
    script:
      - 'python scripts/unquote.py scripts/unpack_assets.py "${vars.corpora}" craft winogrande'
      - 'python scripts/unquote.py scripts/write_modern.py "${vars.corpora}" corpus corpus/modern'
      - >-
        python scripts/unquote.py scripts/write_news.py "${vars.corpora}"
        "training/${vars.name}_refined/compact" ${vars.news_texts} corpus/modern/train/tne.spacy
    deps: ["corpus/retold", "corpus/dev", "assets/behaviour/train.txt", "assets/genres/train.txt", "assets/names/train.txt", "training/${vars.name}_refined/compact"]
    outputs: ["corpus/modern"]

  - name: "modern"
    help: "Train it further on that corpus"
    script:
      - >-
        python scripts/unquote.py -m spacy_coref train
        configs/modern.cfg --output "training/${vars.name}_modern"
        --paths.start "training/${vars.name}_refined/compact"
        --paths.train corpus/modern/train --paths.dev corpus/modern/dev
        --training.max_steps ${vars.modern_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/modern", "training/${vars.name}_refined/compact"]
    no_skip: true

  - name: "study"
    help: "Train it further on the corpus of lessons, with en_coref_large as its teacher"
    script:
      - >-
        python scripts/unquote.py -m spacy_coref train
        configs/lessons.cfg --output "training/${vars.name}_studied"
        --paths.start "training/${vars.name}_modern/compact"
        --paths.train corpus/lessons/train --paths.dev corpus/lessons/dev
        --initialize.components.neural_coref.train_in_int8 true
        --training.max_steps ${vars.lesson_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/lessons", "training/${vars.name}_modern/compact"]
    no_skip: true

  - name: "parts"
    help: "Teach the run's last phase split antecedents and entity types"
    script:
      - >-
        python scripts/unquote.py scripts/fit_parts.py
        "training/${vars.name}_refined/compact" "training/${vars.name}_modern/compact"
        "training/${vars.name}_studied/compact" corpus/groups.spacy "training/${vars.name}"
    deps: ["corpus/groups.spacy", "training/${vars.name}_refined/compact"]
    no_skip: true

  - name: "large-corpus"
    help: "Write the modern corpus, with en_coref_base's spans for the news"
    script:
      - 'python scripts/unquote.py scripts/unpack_assets.py "${vars.corpora}" craft winogrande'
      - 'python scripts/unquote.py scripts/write_modern.py "${vars.corpora}" corpus corpus/large'
      - 'python scripts/unquote.py scripts/write_occupations.py "${vars.corpora}" corpus/large/train/occupations.spacy'
      - 'python scripts/unquote.py scripts/write_news.py "${vars.corpora}" en_coref_base ${vars.news_texts} corpus/large/train/tne.spacy'
    deps: ["corpus/retold", "corpus/dev", "assets/behaviour/train.txt", "assets/genres/train.txt", "assets/names/train.txt"]
    outputs: ["corpus/large"]

  - name: "large-start"
    help: "Bring RoBERTa large up to en_coref_base, which is its teacher"
    script:
      - >-
        python -m spacy_coref train configs/large_start.cfg --output training/large_taught
        --paths.train corpus/large/train --paths.dev corpus/large/dev/ontogum.spacy
        --training.max_steps ${vars.large_start_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/large"]
    no_skip: true

  - name: "large-fit"
    help: "Train it on all the corpora"
    script:
      - >-
        python -m spacy_coref train configs/large.cfg --output training/large_fitted
        --paths.start training/large_taught/compact
        --paths.train corpus/large/train --paths.dev corpus/large/dev
        --training.max_steps ${vars.large_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/large", "training/large_taught/compact"]
    no_skip: true

  - name: "large-parts"
    help: "Teach it split antecedents"
    script:
      - "python scripts/fit_parts.py training/large_fitted/compact corpus/groups.spacy training/large"
    deps: ["corpus/groups.spacy", "training/large_fitted/compact"]
    no_skip: true

  - name: "lessons-corpus"
    help: "Write the modern corpus, with raw news, Wikipedia, novels, meetings and policies"
    script:
      - 'python scripts/unquote.py scripts/unpack_assets.py "${vars.corpora}" craft winogrande raw/re-docred raw/qmsum raw/site-policy'
      - 'python scripts/unquote.py scripts/write_modern.py "${vars.corpora}" corpus corpus/lessons'
      - 'python scripts/unquote.py scripts/write_occupations.py "${vars.corpora}" corpus/lessons/train/occupations.spacy'
      - 'python scripts/unquote.py scripts/write_lessons.py "${vars.corpora}" corpus/lessons/train'
    deps: ["corpus/retold", "corpus/dev", "assets/behaviour/train.txt", "assets/genres/train.txt", "assets/names/train.txt"]
    outputs: ["corpus/lessons"]

  - name: "lessons-fit"
    help: "Train a finished model further on that corpus, with en_coref_large as its teacher"
    script:
      - >-
        python scripts/unquote.py -m spacy_coref train
        configs/lessons.cfg --output "training/${vars.name}_pupil"
        --paths.start "${vars.pupil}"
        --paths.train corpus/lessons/train --paths.dev corpus/lessons/dev
        --initialize.components.neural_coref.train_in_int8 true
        --training.max_steps ${vars.lesson_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/lessons"]
    no_skip: true

  - name: "lessons-parts"
    help: "Teach that model split antecedents"
    script:
      - >-
        python scripts/unquote.py scripts/fit_parts.py
        "training/${vars.name}_pupil/compact" corpus/groups.spacy
        "training/${vars.name}_lessons"
    deps: ["corpus/groups.spacy", "training/${vars.name}_pupil/compact"]
    no_skip: true

  - name: "teach"
    help: "Train a small model on the corpora and on raw text that a teacher labels"
    script:
      - 'python scripts/unquote.py scripts/write_raw.py "${vars.corpora}" corpus/retold corpus/taught "${vars.texts}"'
      - >-
        python scripts/unquote.py -m spacy_coref train
        configs/fast.cfg --output "training/${vars.student}_taught"
        --paths.teacher "${vars.teacher}" --paths.train corpus/taught --paths.dev corpus/dev
        --components.neural_coref.model.encoder.n_layers ${vars.student_layers}
        --training.max_steps ${vars.distil_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/retold", "corpus/dev"]
    no_skip: true

  - name: "student-parts"
    help: "Teach the small model split antecedents"
    script:
      - >-
        python scripts/unquote.py scripts/fit_parts.py
        "training/${vars.student}_taught/compact" corpus/groups.spacy
        "training/${vars.student}"
    deps: ["corpus/groups.spacy", "training/${vars.student}_taught/compact"]
    no_skip: true

  - name: "evaluate"
    help: "Score the pipeline from raw text, on the corpora, GAP, WinoBias and short texts"
    script:
      - 'python scripts/unquote.py -m spacy_coref evaluate "training/${vars.name}/model" corpus/${vars.split}/litbank.spacy --gpu-id ${vars.gpu_id}'
      - 'python scripts/unquote.py -m spacy_coref evaluate "training/${vars.name}/model" corpus/${vars.split}/ontogum.spacy --gpu-id ${vars.gpu_id}'
      - 'python scripts/unquote.py -m spacy_coref evaluate "training/${vars.name}/model" corpus/${vars.split}/gum.spacy --gpu-id ${vars.gpu_id}'
      - 'python scripts/unquote.py -m spacy_coref evaluate "training/${vars.name}/model" corpus/${vars.modern}/dev/craft.spacy --gpu-id ${vars.gpu_id}'
      - 'python scripts/unquote.py -m spacy_coref evaluate "training/${vars.name}/model" "${vars.corpora}/gap/gap-validation.tsv" --gpu-id ${vars.gpu_id}'
      - 'python scripts/unquote.py -m spacy_coref evaluate "training/${vars.name}/model" "${vars.corpora}/winobias/WinoBias/wino/data" --gpu-id ${vars.gpu_id}'
      - 'python scripts/unquote.py -m spacy_coref evaluate "training/${vars.name}/model" assets/everyday/eval.txt --gpu-id ${vars.gpu_id}'
      - 'python scripts/unquote.py -m spacy_coref evaluate "training/${vars.name}/model" assets/behaviour/eval.txt --gpu-id ${vars.gpu_id}'
      - 'python scripts/unquote.py -m spacy_coref evaluate "training/${vars.name}/model" assets/groups/eval.txt --gpu-id ${vars.gpu_id}'
    deps: ["training/${vars.name}/model"]
    no_skip: true

  # Its name differs from the bundled model's, so that `pretrained` can tell them apart.
  - name: "package"
    help: "Build a wheel of the pipeline, which needs no network once installed"
    script:
      - 'python scripts/unquote.py scripts/add_credits.py "training/${vars.name}/model"'
      - >-
        python scripts/unquote.py -m spacy package
        "training/${vars.name}/model" packages
        --name "coref_${vars.name}_full" --version ${vars.version} --build wheel --force
    deps: ["training/${vars.name}/model"]
    no_skip: true

  - name: "export"
    help: "Make the run's compact model a bundled one"
    script:
      - 'python scripts/unquote.py scripts/export_weights.py "training/${vars.name}/compact" "spacy_coref/weights/en_coref_${vars.name}"'
    deps: ["training/${vars.name}/compact"]
    no_skip: true

  - name: "xx-corpus"
    help: "Unpack the corpora of six more languages, and write the splits as DocBins"
    script:
      - 'python scripts/unquote.py scripts/unpack_assets.py "${vars.corpora}" narc fr-litbank gerdracor openboek corefud-samples'
      - 'python scripts/unquote.py scripts/write_languages.py "${vars.corpora}" corpus corpus/xx'
    deps: ["corpus/train", "corpus/dev", "assets/languages"]
    outputs: ["corpus/xx"]

  - name: "xx-start"
    help: "Teach XLM-R English, with en_coref_base as its teacher"
    script:
      - >-
        python -m spacy_coref train configs/multilingual_start.cfg --output training/xx_start
        --paths.train corpus/train --paths.dev corpus/xx/calibration/ontogum.spacy
        --training.max_steps ${vars.xx_start_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/train", "corpus/xx"]
    no_skip: true

  - name: "xx-transfer"
    help: "Train it briefly on every language but Spanish, which then shows how well it transfers"
    script:
      - >-
        python -m spacy_coref train configs/multilingual.cfg --output training/xx_transfer
        --paths.start training/xx_start/compact
        --paths.train corpus/xx/train --paths.dev corpus/xx/calibration/ontogum.spacy
        --corpora.train.genre_rates.ancora 0 --corpora.train.genre_rates.es 0 --system.seed 1
        --training.max_steps ${vars.xx_transfer_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/xx", "training/xx_start/compact"]
    no_skip: true

  - name: "xx-fit"
    help: "Train it on all seven"
    script:
      - >-
        python -m spacy_coref train configs/multilingual.cfg --output training/xx
        --paths.start training/xx_transfer/compact
        --paths.train corpus/xx/train --paths.dev corpus/xx/calibration
        --training.max_steps ${vars.xx_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/xx", "training/xx_transfer/compact"]
    no_skip: true

  - name: "xx-evaluate"
    help: "Score it from raw text in each language"
    script:
      - 'python scripts/unquote.py benchmarks/languages.py training/xx/compact corpus/xx/${vars.split} --corefud "${vars.corpora}/corefud-samples"'
    deps: ["training/xx/compact"]
    no_skip: true

  - name: "xx-export"
    help: "Make it the bundled xx_coref_base"
    script:
      - "python scripts/export_weights.py training/xx/compact spacy_coref/weights/xx_coref_base"
    deps: ["training/xx/compact"]
    no_skip: true

  - name: "dutch-corpus"
    help: "Unpack and check OpenBoek, and write its splits as DocBins"
    script:
      - 'python scripts/unquote.py scripts/unpack_assets.py "${vars.corpora}" openboek'
      - 'python scripts/unquote.py scripts/write_openboek.py "${vars.corpora}" corpus/dutch'
    no_skip: true

  - name: "dutch-fit"
    help: "Train a Dutch model, or resume a run that was stopped"
    script:
      - >-
        python -m spacy_coref train configs/dutch.cfg --output training/dutch
        --paths.train corpus/dutch/train.spacy --paths.dev corpus/dutch/dev.spacy
        --training.max_steps ${vars.dutch_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/dutch"]
    no_skip: true

  - name: "dutch-evaluate"
    help: "Score it from raw text"
    script:
      - "python -m spacy_coref evaluate training/dutch/model corpus/dutch/${vars.split}.spacy --gpu-id ${vars.gpu_id}"
    deps: ["training/dutch/model"]
    no_skip: true

  - name: "dutch-package"
    help: "Build the wheel nl_coref_openboek"
    script:
      - >-
        python -m spacy package training/dutch/model packages --meta-path scripts/meta_dutch.json
        --name coref_openboek --version ${vars.version} --build wheel --force
    deps: ["training/dutch/model"]
    no_skip: true

  - name: "ontonotes-corpus"
    help: "Write one language of the CoNLL-2012 folders as DocBins"
    script:
      - 'python scripts/unquote.py scripts/write_ontonotes.py "${vars.conll}" ${vars.lang} corpus/ontonotes/${vars.lang}'
    no_skip: true

  - name: "ontonotes-fit"
    help: "Train every weight of an encoder on it, or resume a run that was stopped"
    script:
      - >-
        python scripts/unquote.py -m spacy_coref train
        configs/ontonotes.cfg --output training/ontonotes_${vars.lang}
        --paths.train corpus/ontonotes/${vars.lang}/train.spacy
        --paths.dev corpus/ontonotes/${vars.lang}/dev.spacy --nlp.lang ${vars.lang}
        --components.neural_coref.model.encoder.name "${vars.encoder}"
        --training.max_steps ${vars.ontonotes_steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/ontonotes/${vars.lang}"]
    no_skip: true

  - name: "ontonotes-evaluate"
    help: "Score it as the shared task did, with gold tokens, sentences, speakers and genres"
    script:
      - >-
        python -m spacy_coref evaluate training/ontonotes_${vars.lang}/model
        corpus/ontonotes/${vars.lang}/${vars.split}.spacy --gold-tokens --gpu-id ${vars.gpu_id}
        --output training/ontonotes_${vars.lang}/${vars.split}_response.conll
    deps: ["training/ontonotes_${vars.lang}/model"]
    no_skip: true
