set -e
life check --dimensions 8 8 -- awk -f mended.awk
mkdir -p actual
for start in grids/*.txt; do
    awk -f mended.awk "$start" > "actual/$(basename "$start")"
done
life diff --ignore generation,rule expected/ actual/
