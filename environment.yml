name: wordsearch-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14  # Binder needs one exact version.
  - ipykernel>=6.29.5
  - ipython>=8.26.0
  - ipywidgets>=8.1.3
  - jupyter_client>=8.6.2
  - jupyterlab>=4.2.5
  - matplotlib-base>=3.9.2
  - nbclient>=0.10.0
  - nbformat>=5.10.4
  - numpy>=1.26.4
  - psutil>=6.0.0
  - tqdm>=4.66.5
  - pip
  - pip:
      - -e .
