<?php
// Comes before a bot: finds its classes, and answers as PHP 7 did where PHP 8 throws.
namespace Php7;

error_reporting(E_ALL & ~E_DEPRECATED & ~E_NOTICE);
require __DIR__ . '/generated.php';

spl_autoload_register(function ($class) {
    $file = CLASS_FILES[strtolower($class)] ?? null;
    if ($file !== null) {
        require_once __DIR__ . "/submission/$file";
    }
});

function warn($error) {
    fwrite(STDERR, "Warning: {$error->getMessage()}\n");
    return null;
}

function count($value, $mode = COUNT_NORMAL) {
    return \is_countable($value) ? \count($value, $mode) : (int) ($value !== null);
}

function sizeof($value, $mode = COUNT_NORMAL) {
    return count($value, $mode);
}

function implode($glue, $pieces = '') {
    [$glue, $pieces] = \is_array($glue) ? [$pieces, $glue] : [$glue, $pieces];
    return \is_array($pieces) ? \implode($glue, $pieces) : null;
}

function join($glue, $pieces = '') {
    return implode($glue, $pieces);
}

function each(&$array) {
    [$key, $value] = [key($array), current($array)];
    next($array);
    return $key === null ? false : [1 => $value, 'value' => $value, 0 => $key, 'key' => $key];
}

function create_function($parameters, $body) {
    return eval("return function ($parameters) { $body };");
}

function readline() {
    $line = fgets(STDIN);
    return $line === false ? false : rtrim($line, "\n");
}
