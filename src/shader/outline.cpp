#include "shader/outline.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace sky::shader {
namespace {

bool in_word(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '_';
}

// Words and single marks. Strings and directives are left out.
std::vector<std::string_view> split_tokens(std::string_view text) {
    std::vector<std::string_view> tokens;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        std::size_t end = at + 1;
        if (letter == '#' || letter == '"') {
            end = std::min(text.find(letter == '#' ? '\n' : '"', end), text.size()) + 1;
        } else if (letter > ' ') {
            while (in_word(letter) && end < text.size() && in_word(text[end])) ++end;
            tokens.push_back(text.substr(at, end - at));
        }
        at = end;
    }
    return tokens;
}

class Reader {
public:
    explicit Reader(std::string_view hlsl) : tokens_(split_tokens(hlsl)) {}

    Outline read() && {
        while (!peek().empty()) read_declaration();
        std::ranges::sort(mentioned_);
        for (Function& function : outline_.functions) {
            function.called = std::ranges::binary_search(mentioned_, function.name);
        }
        std::vector<std::string>& globals = outline_.globals;
        std::ranges::sort(globals);
        globals.erase(std::ranges::unique(globals).begin(), globals.end());
        return std::move(outline_);
    }

private:
    [[nodiscard]] std::string_view peek(std::size_t ahead = 0) const {
        return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead] : std::string_view();
    }

    std::string_view take() {
        const std::string_view token = peek();
        if (at_ < tokens_.size()) ++at_;
        return token;
    }

    // Takes one token, or a whole group in brackets.
    void skip() {
        int depth = 0;
        while (!peek().empty()) {
            const std::string_view token = take();
            if (token == "(" || token == "[" || token == "{") ++depth;
            if (token == ")" || token == "]" || token == "}") --depth;
            if (depth <= 0) return;
        }
    }

    // Stops before any of these marks.
    void skip_to(std::string_view marks) {
        while (!peek().empty() && marks.find(peek().front()) == std::string_view::npos) skip();
    }

    std::optional<Stage> read_attributes() {
        std::optional<Stage> stage;
        for (; peek() == "["; skip()) {
            const std::string attribute = to_lower(peek(1));
            if (attribute == "numthreads") stage = Stage::compute;
            if (attribute == "maxvertexcount") stage = Stage::geometry;
            if (attribute == "outputcontrolpoints") stage = Stage::hull;
            if (attribute == "domain" && !stage) stage = Stage::domain;
        }
        return stage;
    }

    // The members of a cbuffer or a namespace are read as if they stood outside it.
    void read_declaration() {
        const std::optional<Stage> stage = read_attributes();
        const std::string_view first = peek();
        if (first == "}" || first == ";") {
            take();
        } else if (first == "cbuffer" || first == "tbuffer" || first == "namespace") {
            if (first != "namespace") outline_.globals.emplace_back(peek(1));
            if (peek(3) == "register") {
                outline_.cbuffers_by_register[to_lower(peek(5))].emplace_back(peek(1));
            }
            skip_to("{");
            take();
        } else if (first == "technique" || first == "technique10" || first == "technique11") {
            skip_to("{");
            skip();
        } else {
            read_declarators(stage);
        }
    }

    // A variable's name is the last word before its size, register, initialiser or end.
    void read_declarators(std::optional<Stage> stage) {
        const std::size_t start = at_;
        bool bindable = true;
        std::string_view name;
        while (!peek().empty()) {
            const std::string_view token = peek();
            if (token == "(") return read_function(name, stage, start);
            if (token == "struct" || token == "class" || token == "interface") {
                read_struct();
            } else if (token == "<") {
                skip_to(">");
                take();
            } else if (in_word(token.front())) {
                bindable =
                    bindable && token != "static" && token != "groupshared" && token != "typedef";
                name = take();
            } else {
                if (bindable && !name.empty()) add_global(name);
                name = {};
                if (end_declarator()) return;
            }
        }
    }

    void read_struct() {
        const std::size_t start = at_;
        const std::string_view name = peek(1);
        skip_to("{;");
        if (peek() == "{") skip();
        if (mentions_target(start)) target_structs_.push_back(name);
    }

    // In the tokens from `start` to here.
    [[nodiscard]] bool mentions_target(std::size_t start) const {
        for (std::size_t i = start; i < at_; ++i) {
            if (to_lower(tokens_[i]).starts_with("sv_target") ||
                std::ranges::find(target_structs_, tokens_[i]) != target_structs_.end()) {
                return true;
            }
        }
        return false;
    }

    void add_global(std::string_view name) {
        outline_.globals.emplace_back(name);
        if (peek() == "[") outline_.arrays.emplace_back(name);
    }

    // True at the end of the whole declaration.
    bool end_declarator() {
        skip_to(",;=<");
        if (peek() == "<") skip_to(">");
        skip_to(",;");
        return take() != ",";
    }

    void read_function(std::string_view name, std::optional<Stage> stage, std::size_t start) {
        skip_to("{;");
        const bool gives_color = mentions_target(start);
        const bool defined = peek() == "{";
        const std::size_t body = at_;
        skip();
        if (!defined) return;
        for (std::size_t i = body; i + 1 < at_; ++i) {
            if (tokens_[i + 1] == "(") mentioned_.push_back(tokens_[i]);
        }
        outline_.functions.push_back(
            {.name = std::string(name), .stage = stage, .gives_color = gives_color});
    }

    std::vector<std::string_view> tokens_;
    std::size_t at_ = 0;
    std::vector<std::string_view> mentioned_;
    std::vector<std::string_view> target_structs_;
    Outline outline_;
};

}  // namespace

Outline outline_of(std::string_view hlsl) { return Reader(hlsl).read(); }

}  // namespace sky::shader
