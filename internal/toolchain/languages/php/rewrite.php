<?php

/** One file of a bot, as tokens. A token's text is edited in place. */
final class BotFile {
    /** Those that start.php defines. */
    private const REPLACED = ['count', 'sizeof', 'implode', 'join', 'each', 'create_function', 'readline'];
    /** These depend on who calls them. */
    private const UNWRAPPED = '/^(compact|extract|define|assert|error_log|func_.*|get_.*|debug_.*|array_u.*|array_.*_u.*|is_callable|constant)$/';
    private const MEMBER = [T_OBJECT_OPERATOR, T_NULLSAFE_OBJECT_OPERATOR, T_DOUBLE_COLON];

    public array $classes = [];
    /** These three are sets of names. */
    public array $functions = [], $constants = [], $bareWords = [];

    /** @var PhpToken[] */
    private array $all;
    /** @var PhpToken[] the same, without spaces and comments */
    private array $code;
    /** The places in $code of the names of functions that are not methods. */
    private array $declarations = [];

    public function __construct(string $text) {
        // White space outside the tags would be sent as the bot's answer.
        $text = preg_replace(['/\A(?:#!.*)?(\s*)<\?(?:php\b)?/i', '/\?>\s*\z/'], ['<?php $1', ';'], $text);
        // PHP 8's library declares types that PHP 7's did not check, such as those of str_replace.
        $text = preg_replace('/(\bdeclare\s*\(\s*strict_types\s*=\s*)1/i', '${1}0', $text, 1);
        try {
            $this->read($text, TOKEN_PARSE);
        } catch (CompileError $error) {
            $this->read($text, 0);
            $this->mendSyntax();
            try {
                $this->read($this->text(), TOKEN_PARSE);
            } catch (CompileError) {
                throw $error;
            }
        }
        if (!$this->all || !$this->all[0]->is(T_OPEN_TAG)) {
            throw new class ('the file must begin with <?php') extends CompileError {
                public function __construct(string $message)
                {
                    parent::__construct($message);
                    $this->line = 1;
                }
            };
        }
        $this->findDeclarations();
    }

    /** Returns the rewritten text, and adds the library functions that it needs wrappers for to $wrapped. */
    public function lenient(array $declared, array &$wrapped): string {
        $depth = 0;
        foreach ($this->code as $i => $token) {
            $depth += (int) $token->is('(') - (int) $token->is(')');
            if ($token->is(['/', T_DIV_EQUAL])) {
                $this->allowZeroDivisor($i + 1);
            } elseif ($token->is(T_VARIABLE) && $depth === 0 && $this->is($i - 1, [';', '{', '}', T_OPEN_TAG])) {
                $this->allowEmptyObject($i);
            } elseif ($token->is([T_REQUIRE, T_REQUIRE_ONCE]) && preg_match('/^[^;]*autoload\.php/', $this->between($i, $i + 12))) {
                $token->text = '@include_once'; // Composer's is seldom committed, and start.php does its work
            } elseif ($token->is(T_STRING) && !$this->is($i - 1, [...self::MEMBER, T_NEW])) {
                $this->renameOrNote($i, $declared, $wrapped);
            }
        }
        $this->hoistClasses();
        return $this->text();
    }

    private function read(string $text, int $flags): void {
        $this->all = PhpToken::tokenize($text, $flags);
        $this->code = array_values(array_filter($this->all, fn($token) => !$token->is([T_WHITESPACE, T_COMMENT, T_DOC_COMMENT])));
    }

    private function text(): string {
        return implode('', $this->all);
    }

    private function between(int $from, int $to): string {
        return implode('', array_slice($this->code, $from, $to - $from));
    }

    /** A character is compared by its token's kind, so that a piece of a string never matches. */
    private function is(int $i, int|string|array $kinds): bool {
        return in_array($this->code[$i]->id ?? 0, array_map(fn($kind) => is_string($kind) ? ord($kind) : $kind, (array) $kinds), true);
    }

    /** Returns the place after the bracket that closes the one at $i. */
    private function after(int $i): int {
        for ($depth = 0; isset($this->code[$i]); $i++) {
            $depth += (int) $this->is($i, ['(', '[', '{', T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES]) - (int) $this->is($i, [')', ']', '}']);
            if ($depth === 0) {
                break;
            }
        }
        return $i + 1;
    }

    /** Mends $text{0}, and names that have become keywords. */
    private function mendSyntax(): void {
        foreach ($this->code as $i => $token) {
            $isValue = $this->is($i - 1, [T_VARIABLE, ']']) || $this->is($i - 1, T_STRING) && $this->is($i - 2, T_OBJECT_OPERATOR);
            if ($this->is($i, '{') && $isValue && $close = $this->code[$this->after($i) - 1] ?? null) {
                [$token->text, $close->text] = ['[', ']'];
            } elseif ($token->is(T_MATCH) && !$this->is($i - 1, self::MEMBER)) {
                $token->text .= '_';
            }
        }
    }

    private function findDeclarations(): void {
        $namespace = '';
        $classEnd = 0;
        foreach ($this->code as $i => $token) {
            $next = $this->code[$i + 1]->text ?? '';
            if ($token->is(T_NAMESPACE)) {
                $namespace = $next === '{' ? '' : "$next\\";
            } elseif ($token->is([T_CLASS, T_INTERFACE, T_TRAIT]) || $token->getTokenName() === 'T_ENUM') {
                $this->classes[] = strtolower($namespace . $next);
                for ($open = $i; isset($this->code[$open]) && !$this->is($open, '{'); $open++);
                $classEnd = max($classEnd, $this->after($open));
            } elseif ($token->is(T_FUNCTION) && $i >= $classEnd && $this->is($i + 2, '(')) {
                $this->functions[strtolower($next)] = $this->declarations[$i + 1] = true;
            } elseif ($token->is(T_STRING) && $next === '=') {
                $this->constants[$token->text] = true;
            } elseif (preg_match('/^\\\\?defined?$/i', $token->text) && $next === '(') {
                $isLiteral = $this->is($i + 2, T_CONSTANT_ENCAPSED_STRING) && !$this->is($i + 3, '.');
                $this->constants[$isLiteral ? substr($this->code[$i + 2]->text, 1, -1) : '*'] = true;
            }
        }
    }

    private function renameOrNote(int $i, array $declared, array &$wrapped): void {
        $token = $this->code[$i];
        $name = strtolower($token->text);
        if (!$this->is($i + 1, '(')) {
            $this->bareWords += in_array($name, ['true', 'false', 'null']) ? [] : [$token->text => true];
        } elseif ($this->is($i - 1, T_FUNCTION) && !isset($this->declarations[$i]) || $this->is($i - 2, T_FUNCTION) && !$this->is($i - 1, '(')) {
            return; // a method
        } elseif (isset($declared[$name])) {
            $token->text .= function_exists($name) ? '_' : ''; // PHP 8 has one of its own by that name
        } elseif (in_array($name, self::REPLACED)) {
            $token->text = "\\Php7\\$name";
        } elseif (function_exists($name) && !preg_match(self::UNWRAPPED, $name)) {
            $wrapper = self::wrapper($name, $this->countArguments($i + 1));
            if ($wrapper !== null) {
                $wrapped[$wrapper->name] = $wrapper;
                $token->text = "\\Php7\\$wrapper->name";
            }
        }
    }

    /** Returns how many arguments the brackets at $open hold, or null if some are spread or named. */
    private function countArguments(int $open): ?int {
        $close = $this->after($open) - 1;
        $count = 0;
        for ($i = $open + 1; $i < $close; $i = $this->after($i)) {
            if ($i === $open + 1 || $this->is($i - 1, ',')) {
                if ($this->is($i, T_ELLIPSIS) || $this->is($i, T_STRING) && $this->is($i + 1, ':')) {
                    return null;
                }
                $count++;
            }
        }
        return $count;
    }

    /** Describes the function that stands in for a call of the library's, or returns null if the call stays as it is. */
    private static function wrapper(string $function, ?int $count): ?object {
        $parameters = (new ReflectionFunction($function))->getParameters();
        $references = array_filter($parameters, fn($parameter) => $parameter->isPassedByReference());
        // A callback may be private to the caller, and no function of ours can take an argument either way.
        $cannot = array_filter($parameters, fn($parameter) => str_contains((string) $parameter->getType(), 'callable')
            || $parameter->isPassedByReference() && $parameter->canBePassedByValue());
        $takesAnything = !$parameters || count($parameters) === 1 && (string) $parameters[0]->getType() === 'mixed';
        if ($cannot || $takesAnything || $references && $count === null) {
            return null;
        }
        if (!$references) {
            return (object) ['name' => $function, 'function' => $function, 'parameters' => '...$all'];
        }
        $list = [];
        for ($i = 0; $i < $count; $i++) {
            $list[] = (($parameters[$i] ?? end($parameters))->isPassedByReference() ? '&' : '') . "\$p$i";
        }
        return (object) ['name' => "{$function}_of_$count", 'function' => $function, 'parameters' => implode(', ', $list)];
    }

    /**
     * PHP 7 declared a plain class before it ran the file. PHP 8 does not if the class has __toString, so
     * a class below the game's loop would never exist. A jump there and back moves no line.
     */
    private function hoistClasses(): void {
        if (stripos($this->text(), '__toString') === false) {
            return;
        }
        $start = 0; // the token after which this namespace's statements begin
        $hoisted = [];
        for ($i = 1; isset($this->code[$i]); $i = $next) {
            $next = $this->after($i);
            if ($this->is($i, T_NAMESPACE) || $this->is($i, T_DECLARE) && $start === $i - 1) {
                for ($start = $i; isset($this->code[$start]) && !$this->is($start, [';', '{']); $start++);
                $next = $start + 1;
                $hoisted = [];
            } elseif ($this->is($i - 1, [';', '}', '{', T_OPEN_TAG]) && $this->isPlainClass($i, $hoisted)) {
                $name = $this->is($i, T_CLASS) ? $i + 1 : $i + 2;
                $hoisted[] = strtolower($this->code[$name]->text);
                $next = $this->after($this->is($name + 1, '{') ? $name + 1 : $name + 3);
                $this->code[$start]->text .= " goto php7_class_$i; php7_back_$i: ";
                $this->code[$i]->text = "goto php7_past_$i; php7_class_$i: {$this->code[$i]->text}";
                $this->code[$next - 1]->text .= " goto php7_back_$i; php7_past_$i: ";
            }
        }
    }

    /** Whether a class begins at $i that has no interface, no trait, and no parent but one that exists before the file runs. */
    private function isPlainClass(int $i, array $hoisted): bool {
        $i += (int) $this->is($i, [T_ABSTRACT, T_FINAL]);
        if (!$this->is($i, T_CLASS)) {
            return false;
        }
        $open = $i + 2;
        if ($this->is($open, T_EXTENDS)) {
            $parent = $this->code[$open + 1]->text;
            if (!in_array(strtolower($parent), $hoisted) && !is_a($parent, Throwable::class, true)) {
                return false;
            }
            $open += 2;
        }
        if (!$this->is($open, '{')) {
            return false;
        }
        for ($member = $open + 1, $close = $this->after($open); $member < $close; $member = $this->after($member)) {
            if ($this->is($member, T_USE)) {
                return false;
            }
        }
        return true;
    }

    /** Division by zero gave INF, as division by the smallest float does. */
    private function allowZeroDivisor(int $first): void {
        if (!$this->is($first, [T_VARIABLE, T_STRING, '('])) {
            return;
        }
        $end = $this->after($first);
        while ($this->is($end, ['(', '[', ...self::MEMBER])) {
            $end = $this->after($this->is($end, self::MEMBER) ? $end + 1 : $end);
        }
        if ($this->is($end, [';', ',', ')', ']', '+', '-', '*', '/', '.', ':', '?', '<', '>', T_IS_SMALLER_OR_EQUAL, T_IS_GREATER_OR_EQUAL])) {
            $this->code[$first - 1]->text .= '(';
            $this->code[$end]->text = '?:5e-324)' . $this->code[$end]->text;
        }
    }

    /** Setting a property of nothing made an object. */
    private function allowEmptyObject(int $first): void {
        for ($end = $first + 1; $this->is($end, '['); $end = $this->after($end));
        $target = $this->between($first, $end);
        if ($this->is($end, T_OBJECT_OPERATOR) && $this->is($end + 2, '=') && !preg_match('/^\$this$|\(|\+\+|--|=|\[\]|\n/', $target)) {
            $this->code[$first]->text = "$target ??= new \\stdClass; " . $this->code[$first]->text;
        }
    }
}
