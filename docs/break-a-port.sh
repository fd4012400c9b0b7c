# Set-up for the README: a copy of the suite, and a JavaScript port with one mistake.
cp -R "$LOCKSTEP_PAGE_DIR/fixtures" "$LOCKSTEP_PAGE_DIR/spec" .
cp -R "$LOCKSTEP_PAGE_DIR/runners/ports/js" my-port
sed -i.bak 's/>= threshold/> threshold/' my-port/accuracy-lies.mjs
