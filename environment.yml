name: wordsearch-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipykernel
  - ipywidgets
  - jupyterlab
  - matplotlib-base
  - nbclient
  - nbformat
  - numpy
  - psutil
  - tqdm
  - pip
  - pip:
      - -e .
