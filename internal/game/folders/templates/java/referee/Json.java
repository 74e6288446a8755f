import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** As much JSON as a referee needs. It trusts what it reads to be well formed, as botarena's messages are. */
class Json {
    /** A string's content, or a number, true, false or null as it was written. */
    String text = "";
    private final List<Json> items = new ArrayList<>();
    private final Map<String, Json> fields = new LinkedHashMap<>();

    /** An absent key gives an empty value. */
    Json get(String key) {
        return fields.getOrDefault(key, new Json());
    }

    Json get(int index) {
        return items.get(index);
    }

    static Json parse(String line) {
        return new Parser(line).value();
    }

    /** Makes an object of keys and values in turn. */
    static Map<String, Object> object(Object... pairs) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) object.put((String) pairs[i], pairs[i + 1]);
        return object;
    }

    /** Writes maps, lists, arrays of ints, strings, numbers, booleans and null. */
    static String encode(Object value) {
        if (value instanceof String) return quote((String) value);
        if (value instanceof int[]) return java.util.Arrays.toString((int[]) value);
        StringJoiner parts = new StringJoiner(",");
        if (value instanceof Map) {
            ((Map<?, ?>) value).forEach((key, item) -> parts.add(encode(key) + ":" + encode(item)));
            return "{" + parts + "}";
        }
        if (value instanceof List) {
            ((List<?>) value).forEach(item -> parts.add(encode(item)));
            return "[" + parts + "]";
        }
        return String.valueOf(value);
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            if (c >= ' ' && c <= '~' && c != '"' && c != '\\') quoted.append(c);
            else quoted.append("\\u").append(Integer.toHexString(0x10000 + c).substring(1));
        }
        return quoted.append('"').toString();
    }

    private static class Parser {
        private final String line;
        private int at;

        Parser(String line) {
            this.line = line;
        }

        Json value() {
            Json value = new Json();
            if (skip('"')) {
                value.text = string();
            } else if (skip('[')) {
                for (; !skip(']'); skip(',')) value.items.add(value());
            } else if (skip('{')) {
                for (; !skip('}'); skip(',')) {
                    String key = value().text;
                    skip(':');
                    value.fields.put(key, value());
                }
            } else {
                int start = at;
                while (",]} ".indexOf(line.charAt(at)) < 0) at++;
                value.text = line.substring(start, at);
            }
            return value;
        }

        /** Passes a character if it comes next. */
        private boolean skip(char expected) {
            while (line.charAt(at) == ' ') at++;
            if (line.charAt(at) != expected) return false;
            at++;
            return true;
        }

        private String string() {
            StringBuilder text = new StringBuilder();
            for (char c = line.charAt(at++); c != '"'; c = line.charAt(at++)) text.append(c == '\\' ? escaped() : c);
            return text.toString();
        }

        private char escaped() {
            char letter = line.charAt(at++);
            if (letter == 'u') {
                at += 4;
                return (char) Integer.parseInt(line.substring(at - 4, at), 16);
            }
            int control = "bfnrt".indexOf(letter);
            return control < 0 ? letter : "\b\f\n\r\t".charAt(control);
        }
    }
}
