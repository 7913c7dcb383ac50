# A reusable workflow: commits the table that matrix.yml made to one folder of a Pages branch.
name: publish

on:
  workflow_call:
    inputs:
      branch:
        description: The branch that Pages serves. It is made if there is none.
        type: string
        default: gh-pages
      folder:
        description: The folder that gets the table. Nothing else on the branch is touched.
        type: string
        default: torchmatrix

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  publish:
    name: publish
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write # to push
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: true
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: table
          path: ${{ runner.temp }}/table
      - name: Commit the table
        env:
          BRANCH: ${{ inputs.branch }}
          FOLDER: ${{ inputs.folder }}
        run: |
          if [ -n "$(git ls-remote origin "refs/heads/$BRANCH")" ]; then
            git fetch --depth=1 origin "refs/heads/$BRANCH"
            git switch --detach FETCH_HEAD
          else
            git switch --orphan torchmatrix-pages
          fi
          mkdir -p -- "$FOLDER"
          cp -- "$RUNNER_TEMP/table/index.html" "$FOLDER"
          git add --force -- "$FOLDER/index.html"
          git diff --cached --quiet ||
            git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
              commit --message='Update the torch compatibility table'
          git push origin "HEAD:refs/heads/$BRANCH"
