# Builds the library and publishes it on GitHub Pages, at every push to the default branch.
# Once, in the repository's Settings > Pages, set Source to "GitHub Actions".
name: Publish the library

on:
  push:
  workflow_dispatch:

env:
  SETTINGS: @SETTINGS@

permissions: {}

# One at a time, so that each build starts from the map that the last one saved.
concurrency:
  group: pages-${{ github.ref }}
  cancel-in-progress: false

jobs:
  build:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    permissions:
      contents: write # to commit the saved map
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.ref }} # the branch as it is now, with any map saved since this push
      - uses: actions/setup-python@v6
        with:
          python-version-file: .github/mapsite/.python-version
      - id: pages
        uses: actions/configure-pages@v6
      - name: Install the mapsite that is kept in this repository
        run: python -m pip install --requirement .github/mapsite/requirements.txt
      - name: Build
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
        run: mapsite build "./$SETTINGS" --output "$RUNNER_TEMP/site" --address "$ADDRESS"
      # If this fails, nothing is published: shelves that weren't saved would move at the next build.
      - name: Commit the saved map
        run: |
          git add --force "./${SETTINGS%.*}.map.json"
          if ! git diff --cached --quiet; then
            git config user.name "github-actions[bot]"
            git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
            git commit --message "Save the map"
            git pull --rebase origin "$GITHUB_REF"
            git push origin "HEAD:$GITHUB_REF"
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
