#!/usr/bin/env bash
# Compares every demo on the driver's legacy path and on compat_gl. Arguments go to glcompare.
set -euo pipefail
cd "$(dirname "$0")/.."

out=target/report
worst=0
cards=
for picture in docs/gallery/*.png; do
    demo=$(basename "$picture" .png)
    echo "== $demo"
    status=0
    program=target/release/$demo
    target/release/glcompare --strict --original "$program" --port "$program" --out "$out/$demo" "$@" || status=$?
    case $status in
        0) verdict=agrees ;;
        1) verdict=differs ;;
        2) verdict=failed ;;
        *) exit "$status" ;;
    esac
    worst=$((status > worst ? status : worst))
    cards+="<a href=\"$demo/index.html\"><img src=\"$demo/port.png\" alt=\"\">$demo <b class=$verdict>$verdict</b></a>"$'\n'
done

cat >"$out/index.html" <<PAGE
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>The demos on both paths</title>
<style>
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(20rem, 1fr)); gap: 1.5rem; }
img { display: block; width: 100%; aspect-ratio: 4 / 3; object-fit: cover; }
a { color: inherit; text-decoration: none; }
b { float: right; color: light-dark(#b3261e, #ff8f85); }
.agrees { color: light-dark(#17692f, #6fd18a); }
</style>
<h1>The demos on the driver's legacy path and on compat_gl</h1>
<main>
$cards</main>
</html>
PAGE
echo "All demos: $out/index.html"
exit "$worst"
