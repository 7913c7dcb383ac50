name: compatibility

on:
  pull_request:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  matrix:
    # Here and below, put in the owner and the commit of the torchmatrix repository that you use.
    uses: OWNER/torchmatrix/.github/workflows/matrix.yml@0000000000000000000000000000000000000000
    permissions:
      contents: read
    with:
      torchmatrix: git+https://github.com/OWNER/torchmatrix@0000000000000000000000000000000000000000
      tiers: ${{ github.event_name == 'pull_request' && 'short' || 'full,cuda' }}
      cuda-runner: ${{ github.event_name != 'pull_request' && vars.CUDA_RUNNER || '' }}
      pages: ${{ github.event_name != 'pull_request' }}

  # A table with failures or gaps is published too: it is the one that people need to see.
  publish:
    needs: matrix
    if: ${{ !cancelled() && github.event_name != 'pull_request' }}
    uses: OWNER/torchmatrix/.github/workflows/publish.yml@0000000000000000000000000000000000000000
    permissions:
      contents: write # to commit to gh-pages, in the folder torchmatrix
