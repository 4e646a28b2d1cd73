name: wordsearch-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14  # Binder needs one exact version.
  - asttokens>=2.4.1
  - chardet>=7.4.3
  - cloudpickle>=3.1.0
  - filelock>=3.16.1
  - ipykernel>=6.29.5
  - ipython>=8.26.0
  - ipywidgets>=8.1.3
  - jinja2>=3.1.4
  - jupyterlab>=4.2.5
  - matplotlib-base>=3.9.2
  - msgspec>=0.19.0
  - nbformat>=5.10.4
  - numpy>=1.26.4
  - packaging>=24.1
  - psutil>=6.0.0
  - pure_eval>=0.2.3
  - tomli-w>=1.0.0
  - tqdm>=4.66.5
  - wheel>=0.45.1
  - pip
  - pip:
      - -e .
