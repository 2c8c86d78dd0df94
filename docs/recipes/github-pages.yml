# Scans on GitHub's machines and publishes reports/ with GitHub Pages. See docs/publishing.md.
# GitHub switches the schedule off after 60 days with no activity in the repository.
name: digest
on:
  schedule:
    - cron: "23 11 * * 1-5" # UTC: 06:23 in New York in winter, 07:23 in summer
  workflow_dispatch:
concurrency: digest
permissions:
  contents: read
  pages: write
  id-token: write
jobs:
  digest:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - name: Refuse to publish a private report
        run: |
          grep -Eiq '^\s*public\s*=\s*true' config.ini ||
            { echo "::error::Set public = true under [report] in config.ini."; exit 1; }
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: pip install --constraint constraints.txt .

      # The database is how a digest knows what has been told. A cache cannot be changed, so each run saves its own.
      - uses: actions/cache/restore@v6
        with:
          path: |
            data
            reports
          key: digest-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: digest-
      - name: Scan
        run: tickerbrief scan || [ $? -eq 3 ] # 3: the digest was written, with a gap that it names
        env:
          PUSH_URL: ${{ secrets.PUSH_URL }}
          APCA_API_KEY_ID: ${{ secrets.APCA_API_KEY_ID }}
          APCA_API_SECRET_KEY: ${{ secrets.APCA_API_SECRET_KEY }}
          TYPESAFE_API_KEY: ${{ secrets.TYPESAFE_API_KEY }}
      - uses: actions/cache/save@v6
        if: ${{ !cancelled() && hashFiles('data/tickerbrief.db') != '' }}
        with:
          path: |
            data
            reports
          key: digest-${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-pages-artifact@v5
        with:
          path: reports
      - id: pages
        uses: actions/deploy-pages@v5
