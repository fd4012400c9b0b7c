<?php
// Runs a page's PHP blocks in the global scope. Arguments: the mark, then a file per block.
[$__mark, $__files] = [$argv[1], array_slice($argv, 2)];
[$argv, $argc] = [[$argv[0]], 1];
foreach ($__files as $__file) {
    $__code = file_get_contents($__file);
    // Pages often leave out the opening tag, and PHP would then print the code.
    if (str_starts_with(basename($__file), "lockstep-block-") && !preg_match('/<\?(php|=)/i', $__code)) {
        file_put_contents($__file, "<?php $__code");
    }
    require $__file;
    fwrite(STDOUT, "$__mark\n");
    fwrite(STDERR, "$__mark\n");
}
