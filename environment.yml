# From a clone: conda env create -f environment.yml && conda activate gin-tutor && gin-tutor
name: gin-tutor
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18,<0.12
  - charset-normalizer>=3.4
  - cloudpickle>=3
  - filelock>=3.12
  - ipykernel>=6.29,<8
  - ipywidgets>=8.1,<9
  - jupyter_client>=8,<9
  - jupyter_server>=2.13,<3
  - jupyterlab>=4.2,<5
  - lazy-loader>=0.4
  - markupsafe>=2.1
  - matplotlib-base>=3.9
  - mistune>=3
  - numba>=0.62,<0.69
  - numpy>=2
  - pandas>=2.2.2
  - platformdirs>=4
  - psutil>=6
  - segno>=1.6
  - tqdm>=4.66
  - voila>=0.5.11,<0.6
  - wcwidth>=0.2.13
  - pip
  - pip:
      - jupyterlab-language-pack-zh-cn>=4.2
      - -e .
