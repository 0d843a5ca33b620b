# Runs the journeys that surefoot.toml names. Copy this file to .github/workflows/journeys.yml, and set the repository
# variables SUREFOOT_ARCHIVE_URL and SUREFOOT_ARCHIVE_SHA256 to an archive from `cargo xtask dist` and its checksum.
name: Journeys

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  journeys:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4

      - name: Install Surefoot
        env:
          ARCHIVE_URL: ${{ vars.SUREFOOT_ARCHIVE_URL }}
          ARCHIVE_SHA256: ${{ vars.SUREFOOT_ARCHIVE_SHA256 }}
        run: |
          mkdir "$RUNNER_TEMP/surefoot" && cd "$RUNNER_TEMP/surefoot"
          curl --fail --silent --show-error --location --retry 3 --output archive.tar.gz "$ARCHIVE_URL"
          echo "$ARCHIVE_SHA256  archive.tar.gz" | sha256sum --check
          tar -xzf archive.tar.gz --strip-components=1
          pwd >> "$GITHUB_PATH"

      # Build your app here. Surefoot starts it, with the `start` of its environment in surefoot.toml.

      - name: Run the journeys
        env:
          # Optional. It opens the vault, and lets you replay these runs on your own machine.
          SUREFOOT_KEY: ${{ secrets.SUREFOOT_KEY }}
          # One such line for each {{secret.NAME}} that is not in the vault.
          SUREFOOT_SECRET_PASSWORD: ${{ secrets.SUREFOOT_SECRET_PASSWORD }}
        run: |
          surefoot run --frozen --jobs "$(nproc)" --junit junit.xml --report report.html

      - name: Upload JUnit and the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: surefoot-report
          path: |
            junit.xml
            report.html

      - name: Upload the bundles
        if: ${{ failure() }}
        uses: actions/upload-artifact@v4
        with:
          name: surefoot-bundles
          path: |
            .surefoot/runs
            !.surefoot/runs/.checkpoints
          include-hidden-files: true
          retention-days: 7
