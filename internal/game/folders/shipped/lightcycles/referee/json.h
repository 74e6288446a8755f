// As much JSON as a referee needs: Json reads a message, and Object writes one.
#pragma once

#include <cctype>
#include <istream>
#include <sstream>
#include <string>
#include <vector>

// A value that has been read. It trusts its input to be well formed, as botarena's messages are.
struct Json {
    // A string's content, or a number, true, false or null as it was written.
    std::string text;
    // The items of a list, or the values of an object in the order of its keys.
    std::vector<Json> items;
    std::vector<std::string> keys;

    static Json parse(const std::string& line) {
        std::istringstream in(line);
        in.exceptions(std::ios::failbit);
        return read(in);
    }

    // An absent key gives an empty value.
    const Json& operator[](const std::string& key) const {
        static const Json absent;
        for (size_t i = 0; i < keys.size(); i++) {
            if (keys[i] == key) return items[i];
        }
        return absent;
    }

private:
    static Json read(std::istream& in) {
        Json value;
        char first;
        in >> first;
        if (first == '"') {
            value.text = readString(in);
        } else if (first == '[' || first == '{') {
            value.readItems(in, first == '[' ? ']' : '}');
        } else {
            value.text = first;
            while (std::isalnum(in.peek()) || in.peek() == '.' || in.peek() == '+' || in.peek() == '-') value.text += char(in.get());
        }
        return value;
    }

    void readItems(std::istream& in, char closing) {
        char separator = ',';
        if ((in >> std::ws).peek() == closing) in >> separator;
        while (separator == ',') {
            if (closing == '}') {
                keys.push_back(read(in).text);
                in >> separator;
            }
            items.push_back(read(in));
            in >> separator;
        }
    }

    static std::string readString(std::istream& in) {
        std::string text;
        for (char c = in.get(); c != '"'; c = in.get()) {
            if (c == '\\') text += readEscape(in);
            else text += c;
        }
        return text;
    }

    // botarena escapes no character beyond U+FFFF, so there are no surrogate pairs to join.
    static std::string readEscape(std::istream& in) {
        char letter = in.get();
        size_t control = std::string("bfnrt").find(letter);
        if (control != std::string::npos) return {"\b\f\n\r\t"[control]};
        if (letter != 'u') return {letter};
        char digits[5] = {};
        in.read(digits, 4);
        int code = std::stoi(digits, nullptr, 16);
        if (code < 0x80) return {char(code)};
        if (code < 0x800) return {char(0xc0 | code >> 6), char(0x80 | (code & 0x3f))};
        return {char(0xe0 | code >> 12), char(0x80 | (code >> 6 & 0x3f)), char(0x80 | (code & 0x3f))};
    }
};

// A value as JSON text. Numbers, strings, vectors and Objects convert to it.
struct Encoded {
    std::string text;

    Encoded(bool value) : text(value ? "true" : "false") {}
    Encoded(int value) : text(std::to_string(value)) {}
    Encoded(double value) : text(std::to_string(value)) {}
    Encoded(const char* value) : Encoded(std::string(value)) {}

    Encoded(const std::string& value) : text("\"") {
        for (unsigned char c : value) {
            if (c < ' ' || c == '"' || c == '\\') text += {'\\', 'u', '0', '0', "0123456789abcdef"[c / 16], "0123456789abcdef"[c % 16]};
            else text += c;
        }
        text += '"';
    }

    template <class Item>
    Encoded(const std::vector<Item>& items) : text("[") {
        for (const Item& item : items) text += (text.size() > 1 ? "," : "") + Encoded(item).text;
        text += ']';
    }

protected:
    Encoded() : text("{}") {}
};

// Object().set("type", "end").set("scores", scores)
struct Object : Encoded {
    Object& set(const std::string& key, const Encoded& value) {
        text.pop_back();
        text += (text.size() > 1 ? "," : "") + Encoded(key).text + ":" + value.text + "}";
        return *this;
    }
};
