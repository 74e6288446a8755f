<?php
// Checks a bot's syntax, and rewrites what PHP 7 only warned about and PHP 8 refuses. Every line keeps its number.
require __DIR__ . '/rewrite.php';

$files = [];
$classFiles = $declared = [];
foreach (array_slice($argv, 1) as $name) {
    try {
        $files[$name] = $file = new BotFile(file_get_contents($name));
    } catch (CompileError $error) {
        fwrite(STDERR, "$name:{$error->getLine()}: error: {$error->getMessage()}\n");
        if ($name === $argv[1]) {
            exit(1);
        }
        continue;
    }
    $classFiles += array_fill_keys($file->classes, $name);
    $declared += $file->functions;
}

$wrapped = $constants = $defined = [];
foreach ($files as $name => $file) {
    file_put_contents(getenv('OUT') . "/submission/$name", $file->lenient($declared, $wrapped));
    $constants += $file->bareWords;
    $defined += $file->constants;
}

$generated = "<?php\nnamespace Php7;\nconst CLASS_FILES = " . var_export($classFiles, true) . ";\n";
// An undefined constant stood for its own name. With define($variable, …), there is no knowing which are.
foreach (isset($defined['*']) ? [] : array_keys(array_diff_key($constants, $defined)) as $word) {
    $generated .= "\\defined('$word') || \\define('$word', '$word');\n";
}
// A function that was given the wrong type warned and returned null.
foreach ($wrapped as $wrapper) {
    $arguments = str_replace('&', '', $wrapper->parameters);
    $generated .= "function $wrapper->name($wrapper->parameters) { try { return \\{$wrapper->function}($arguments); } "
        . "catch (\\TypeError | \\ValueError \$error) { return warn(\$error); } }\n";
}
file_put_contents(getenv('OUT') . '/generated.php', $generated);
