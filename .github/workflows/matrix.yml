# A reusable workflow: runs the calling repository's cases on the builds of its [tool.torchmatrix].
name: matrix

on:
  workflow_call:
    inputs:
      torchmatrix:
        description: Where to install torchmatrix from, such as a git+https URL with a commit, or a path.
        type: string
        required: true
      tiers:
        description: Tiers of [tool.torchmatrix], with commas between. Empty means its `builds`.
        type: string
        default: ""
      runner:
        description: The label of a Linux runner.
        type: string
        default: ubuntu-24.04
      cuda-runner:
        description: The label of a Linux runner with a GPU. Empty leaves CUDA builds out.
        type: string
        default: ""
      pages:
        description: Also upload the table as the artifact that actions/deploy-pages publishes.
        type: boolean
        default: false

permissions: {}

env:
  REQUIREMENT: ${{ inputs.torchmatrix }}

defaults:
  run:
    shell: bash

jobs:
  plan:
    name: plan
    runs-on: ${{ inputs.runner }}
    timeout-minutes: 10
    permissions:
      contents: read
    outputs:
      matrix: ${{ steps.matrix.outputs.matrix }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          enable-cache: false
      - name: Install torchmatrix
        run: |
          uv venv --allow-existing --no-project --python '>=3.11' "$RUNNER_TEMP/host"
          uv pip install --python "$RUNNER_TEMP/host" -- "$REQUIREMENT"
      - name: List the jobs
        id: matrix
        env:
          TIERS: ${{ inputs.tiers }}
          CPU_LABEL: ${{ inputs.runner }}
          CUDA_LABEL: ${{ inputs.cuda-runner }}
        run: |
          matrix=$("$RUNNER_TEMP/host/bin/torchmatrix" matrix --tier="$TIERS" --runner="$CPU_LABEL" \
            --cuda-runner="$CUDA_LABEL" --plan=reports/jobs/plan)
          echo "matrix=$matrix" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: results-plan
          path: reports/jobs
          overwrite: true
          if-no-files-found: error

  cases:
    name: torch ${{ matrix.build }}
    needs: plan
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          enable-cache: false
      - name: Install torchmatrix
        run: |
          uv venv --allow-existing --no-project --python '>=3.11' "$RUNNER_TEMP/host"
          uv pip install --python "$RUNNER_TEMP/host" -- "$REQUIREMENT"
      - name: Run the cases
        timeout-minutes: 50
        env:
          BUILD: ${{ matrix.build }}
          DEVICE: ${{ matrix.device }}
          NAME: ${{ matrix.name }}
          # A table that is published must not rest on the warm replay.
          PUBLISHED: ${{ inputs.pages && 'yes' || '' }}
        run: |
          "$RUNNER_TEMP/host/bin/torchmatrix" run --torch="$BUILD" --device="$DEVICE" --out="reports/jobs/$NAME" \
            ${PUBLISHED:+--no-replay}
      - if: always()
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: results-${{ matrix.name }}
          path: reports/jobs
          overwrite: true

  table:
    name: table
    needs: [plan, cases]
    if: ${{ !cancelled() && needs.plan.result == 'success' }}
    runs-on: ${{ inputs.runner }}
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          enable-cache: false
      - name: Install torchmatrix
        run: |
          uv venv --allow-existing --no-project --python '>=3.11' "$RUNNER_TEMP/host"
          uv pip install --python "$RUNNER_TEMP/host" -- "$REQUIREMENT"
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: results-*
          merge-multiple: true
          path: reports/jobs
      - name: Merge the results
        run: |
          "$RUNNER_TEMP/host/bin/torchmatrix" report reports/jobs/*/ -o reports/site/index.html
          tar -C reports/site -cf reports/artifact.tar .
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: table
          path: reports/site
          overwrite: true
      - if: inputs.pages
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: github-pages
          path: reports/artifact.tar
          overwrite: true
          retention-days: 1
      - name: Write the summary and annotations
        run: |
          "$RUNNER_TEMP/host/bin/torchmatrix" annotate reports/jobs/*/
