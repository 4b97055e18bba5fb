title: "Coreference resolution for spaCy"
description: "Trains, evaluates and packages en_coref_base from open data. See docs/training.md."

vars:
  # A folder with the archives below, or with copies that are already unpacked.
  corpora: "assets"
  config: "configs/base.cfg"
  name: "base"
  steps: 2176
  version: "0.1.0"
  gpu_id: -1
  # The split of LitBank and GUM that `evaluate` scores.
  split: "dev"

directories: ["assets", "corpus", "training", "packages"]

# GitHub does not promise an archive's bytes, so the corpus step checks the files inside instead.
assets:
  - dest: "assets/litbank.zip"
    url: "https://github.com/dbamman/litbank/archive/3e50db0.zip"
    description: "LitBank (CC BY 4.0)"
  - dest: "assets/litbank-splits.zip"
    url: "https://github.com/dbamman/lrec2020-coref/archive/e30de53.zip"
    description: "The lists of LitBank's folds"
  - dest: "assets/gum.zip"
    url: "https://github.com/amir-zeldes/gum/archive/refs/tags/V11.1.0.zip"
    description: "GUM and OntoGUM (annotations CC BY 4.0, texts by genre)"
  - dest: "assets/gap.zip"
    url: "https://github.com/google-research-datasets/gap-coreference/archive/83135f2.zip"
    description: "GAP (Apache-2.0)"
  - dest: "assets/winobias.zip"
    url: "https://github.com/uclanlp/corefBias/archive/0bce984.zip"
    description: "WinoBias (MIT), for evaluation only"

workflows:
  train: ["corpus", "fit"]
  all: ["corpus", "fit", "evaluate", "package"]

commands:
  - name: "corpus"
    help: "Unpack and check the assets, and write the splits as DocBins"
    script:
      - "python scripts/unpack_assets.py '${vars.corpora}'"
      - "python scripts/write_corpora.py '${vars.corpora}' assets/everyday/train.txt corpus"
    deps: ["${vars.corpora}", "assets/everyday/train.txt"]
    outputs: ["corpus/train", "corpus/dev", "corpus/test"]

  - name: "fit"
    help: "Train a pipeline, or resume a run that was stopped"
    script:
      - >-
        python -m spacy_coref train '${vars.config}' --output 'training/${vars.name}'
        --paths.train corpus/train --paths.dev corpus/dev
        --training.max_steps ${vars.steps} --gpu-id ${vars.gpu_id}
    deps: ["corpus/train", "corpus/dev", "${vars.config}"]
    no_skip: true

  - name: "evaluate"
    help: "Score the pipeline from raw text, on the corpora, GAP, WinoBias and everyday texts"
    script:
      - "python -m spacy_coref evaluate 'training/${vars.name}/model' corpus/${vars.split}/litbank.spacy --gpu-id ${vars.gpu_id}"
      - "python -m spacy_coref evaluate 'training/${vars.name}/model' corpus/${vars.split}/ontogum.spacy --gpu-id ${vars.gpu_id}"
      - "python -m spacy_coref evaluate 'training/${vars.name}/model' corpus/${vars.split}/gum.spacy --gpu-id ${vars.gpu_id}"
      - "python -m spacy_coref evaluate 'training/${vars.name}/model' '${vars.corpora}/gap/gap-validation.tsv' --gpu-id ${vars.gpu_id}"
      - "python -m spacy_coref evaluate 'training/${vars.name}/model' '${vars.corpora}/winobias/WinoBias/wino/data' --gpu-id ${vars.gpu_id}"
      - "python -m spacy_coref evaluate 'training/${vars.name}/model' assets/everyday/eval.txt --gpu-id ${vars.gpu_id}"
    deps: ["training/${vars.name}/model"]
    no_skip: true

  # Its name differs from the bundled model's, so that `pretrained` can tell them apart.
  - name: "package"
    help: "Build a wheel of the pipeline, which needs no network once installed"
    script:
      - >-
        python -m spacy package 'training/${vars.name}/model' packages --meta-path scripts/meta.json
        --name 'coref_${vars.name}_full' --version ${vars.version} --build wheel --force
    deps: ["training/${vars.name}/model"]
    no_skip: true

  - name: "export"
    help: "Make the run's adapters and head the bundled model"
    script:
      - "python scripts/export_weights.py 'training/${vars.name}/compact' 'spacy_coref/weights/en_coref_${vars.name}'"
    deps: ["training/${vars.name}/compact"]
    no_skip: true
