# A tag such as v0.2.0 builds the packages, attaches them to a release, and publishes the web editor as the project's
# page. A run by hand only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    container: debian:12 # The libraries are built from its sources.
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        target: [windows, python, web]
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - name: Install what the other steps need
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Build
        run: git config --global --add safe.directory "$PWD" && scripts/package "$TARGET"
      - name: Test
        run: packaging/"$TARGET"/test
      - if: matrix.target != 'web'
        uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.target }}
          path: |
            build/dist/*.zip
            build/dist/*.whl
          if-no-files-found: error
      - if: matrix.target == 'web'
        uses: actions/upload-pages-artifact@v3
        with:
          path: build/dist/web

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: package-*
          merge-multiple: true
          path: dist
      - name: Publish the release
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
