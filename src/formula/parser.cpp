#include "formula/parser.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/decimal.h"
#include "core/fail.h"
#include "core/text.h"
#include "formula/builtins.h"
#include "formula/lexer.h"
#include "formula/stage.h"

namespace orogen::formula {
namespace {

enum class Operands { arithmetic, bitwise, compared, logical };

struct Infix {
  std::string_view symbol;
  int binding;  // Higher binds tighter.
  Op op;
  Operands operands;
};

constexpr Infix infixes[] = {
    {"*", 10, Op::multiply, Operands::arithmetic},    {"/", 10, Op::divide, Operands::arithmetic},
    {"%", 10, Op::remainder, Operands::arithmetic},   {"+", 9, Op::add, Operands::arithmetic},
    {"-", 9, Op::subtract, Operands::arithmetic},     {"<<", 8, Op::shift_left, Operands::bitwise},
    {">>", 8, Op::shift_right, Operands::bitwise},    {">>>", 8, Op::shift_right_signed, Operands::bitwise},
    {"<", 7, Op::less, Operands::compared},           {"<=", 7, Op::less_equal, Operands::compared},
    {">=", 7, Op::greater_equal, Operands::compared}, {">", 7, Op::greater, Operands::compared},
    {"==", 6, Op::equal, Operands::compared},         {"!=", 6, Op::not_equal, Operands::compared},
    {"&", 5, Op::bit_and, Operands::bitwise},         {"^", 4, Op::bit_xor, Operands::bitwise},
    {"|", 3, Op::bit_or, Operands::bitwise},          {"&&", 2, Op::logical_and, Operands::logical},
    {"||", 1, Op::logical_or, Operands::logical},
};

class Parser {
 public:
  Parser(std::string_view text, Report& report, const FormulaOptions& options)
      : source_(text),
        tokens_(tokenize(source_)),
        report_(report),
        has_slope_(options.has_slope),
        placement_(options.placement) {
    expression_.seed = options.seed;
    expression_.coarse_cells = options.coarse_cells;
  }

  Expression parse() {
    if (peek().kind == Token::Kind::end) fail_at(peek(), "the formula is empty; try 8*fbm(2*xt, 2*yt, 5)");
    while (peek().kind == Token::Kind::name && peek(1).is("=")) parse_definition();
    expression_.root = parse_infix();
    if (accept(";") && peek().kind != Token::Kind::end) {
      fail_at(previous(), "only `name = value` may come before a `;`");
    }
    if (peek().kind != Token::Kind::end) fail_unexpected();
    return std::move(expression_);
  }

 private:
  [[nodiscard]] const Token& peek(size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  [[nodiscard]] const Token& previous() const { return tokens_[std::max<size_t>(next_, 1) - 1]; }
  [[nodiscard]] std::string quote(const Token& token) const { return source_.quote(token.begin, token.end); }
  [[nodiscard]] bool is_integer(int node) const { return expression_.nodes[node].integer; }

  bool accept(std::string_view symbol) {
    const bool found = peek().is(symbol);
    next_ += found ? 1 : 0;
    return found;
  }

  template <class... Args>
  [[noreturn]] void fail_at(const Token& token, fmt::format_string<Args...> format, Args&&... args) const {
    source_.fail_at(token.begin, fmt::format(format, std::forward<Args>(args)...));
  }

  void warn_of_slip(const Token& token, std::string_view code, std::string_view message) {
    constexpr int most_warnings = 10;
    if (++warnings_ <= most_warnings) report_.warn(code, source_.describe(token.begin, message));
  }

  int add_node(Op op, bool integer, const std::vector<int>& arguments = {}, Number literal = {}) {
    Node node{op, integer, static_cast<uint8_t>(arguments.size()), {}, literal};
    std::ranges::copy(arguments, node.arguments.begin());
    expression_.nodes.push_back(node);
    return static_cast<int>(expression_.nodes.size()) - 1;
  }

  int convert(int node, bool integer) {
    return is_integer(node) == integer ? node : add_node(integer ? Op::to_integer : Op::to_float, integer, {node});
  }

  int combine(Op op, Operands operands, int left, int right) {
    if (operands == Operands::logical) return add_node(op, true, {left, right});
    const bool integer = operands == Operands::bitwise || (is_integer(left) && is_integer(right));
    return add_node(op, integer || operands == Operands::compared, {convert(left, integer), convert(right, integer)});
  }

  void parse_definition() {
    const Token& name = peek();
    const Token& equals = peek(1);
    next_ += 2;
    const int value = parse_infix();
    if (!accept(";") && peek().kind != Token::Kind::end) fail_unexpected();
    if (peek().kind == Token::Kind::end) {
      fail_at(equals, "a formula ends with its value; leave out `{} =`, or write `==` to compare", quote(name));
    }
    names_[name.text] = value;
  }

  int parse_infix(int weakest = 1) {
    const size_t first = next_;
    int left = parse_power();
    while (true) {
      const bool implied = peek().is("(") && previous().is(")");
      const auto infix = std::ranges::find(infixes, implied ? "*" : std::string_view(peek().text), &Infix::symbol);
      if (infix == std::end(infixes) || infix->binding < weakest) return left;
      const size_t sign = next_;
      next_ += implied ? 0 : 1;
      const int right = parse_infix(infix->binding + 1);
      if (infix->op == Op::bit_xor) check_exclusive_or(sign);
      if (infix->op == Op::divide && sign == first + 1 && next_ == sign + 2) check_fraction(sign);
      left = combine(infix->op, infix->operands, left, right);
    }
  }

  void check_exclusive_or(size_t sign) {
    const Token& right = tokens_[sign + 1];
    if ((right.is_number() && parse_number(right.text) < 10) || tokens_[sign - 1].text == "e") {
      warn_of_slip(tokens_[sign], "exclusive_or",
                   fmt::format("`^` is exclusive or; for a power, write `**{}`", quote(right)));
    }
  }

  void check_fraction(size_t sign) {
    const Token& left = tokens_[sign - 1];
    const Token& right = tokens_[sign + 1];
    if (left.kind != Token::Kind::integer || right.kind != Token::Kind::integer) return;
    const int64_t a = parse_integer(left.text).value_or(0);
    const int64_t b = parse_integer(right.text).value_or(0);
    if (b == 0 || a % b == 0) return;
    warn_of_slip(
        tokens_[sign], "integer_division",
        fmt::format("`{0}/{1}` divides integers and gives {2}; for the fraction, write `{0}.0/{1}`", a, b, a / b));
  }

  int parse_power() {
    std::vector<int> chain;
    while (true) {
      const size_t first = next_;
      chain.push_back(parse_prefix());
      if (!accept("**")) break;
      const bool odd = peek().kind == Token::Kind::integer && peek().text.back() % 2 == 1;
      if (tokens_[first].is("-") && !odd) {
        const std::string base = source_.quote(tokens_[first + 1].begin, tokens_[next_ - 2].end);
        const std::string exponent = peek().kind == Token::Kind::symbol ? "..." : quote(peek());
        warn_of_slip(
            tokens_[first], "negated_base",
            fmt::format("the minus binds first, so this is (-{0})**{1}; for a negative value, write `-({0}**{1})`",
                        base, exponent));
      }
    }
    int result = chain.back();
    for (size_t i = chain.size() - 1; i-- > 0;) result = combine(Op::power, Operands::arithmetic, chain[i], result);
    return result;
  }

  int parse_prefix() {
    const size_t first = next_;
    while (peek().is("-") || peek().is("+") || peek().is("~") || peek().is("!")) ++next_;
    const size_t last = next_;
    int value = peek().is_number() ? parse_literal(last > first && previous().is("-")) : parse_primary();
    for (size_t i = last; i-- > first;) {
      if (tokens_[i].is("-")) value = add_node(Op::negate, is_integer(value), {value});
      if (tokens_[i].is("~")) value = add_node(Op::bit_not, true, {convert(value, true)});
      if (tokens_[i].is("!")) value = add_node(Op::logical_not, true, {convert(value, true)});
    }
    return value;
  }

  int parse_literal(bool negated) {
    const Token& token = tokens_[next_++];
    const char* end = token.text.data() + token.text.size();
    if (token.kind == Token::Kind::floating) {
      double value = 0;
      if (float_from_chars(token.text.data(), end, value).ec != std::errc()) {
        fail_at(token, "this number is outside the range of a float, 1e-308 to 1e308");
      }
      return add_node(Op::literal, false, {}, value);
    }
    uint64_t value = 0;
    if (std::from_chars(token.text.data(), end, value).ec != std::errc() ||
        value > uint64_t{INT64_MAX} + (negated ? 1 : 0)) {
      fail_at(token, "this integer does not fit in 64 bits; add `.0` to make it a float");
    }
    return add_node(Op::literal, true, {}, static_cast<int64_t>(value));
  }

  int parse_primary() {
    if (peek().kind == Token::Kind::name) return peek(1).is("(") ? parse_call() : parse_name();
    if (!peek().is("(")) {
      if (next_ == 0) fail_at(peek(), "a value is missing before `{}`", quote(peek()));
      fail_at(peek(), "a value is missing after `{}`", quote(previous()));
    }
    const Token& bracket = open_bracket();
    const int value = parse_infix();
    close_bracket(bracket);
    return value;
  }

  const Token& open_bracket() {
    if (++depth_ > max_nesting) {
      const std::string reason = fmt::format("brackets nest deeper than the limit of {} levels", max_nesting);
      throw Error(ErrorCode::limit, source_.describe(peek().begin, reason));
    }
    return tokens_[next_++];
  }

  void close_bracket(const Token& opening) {
    if (peek().kind == Token::Kind::end || peek().is(";")) fail_at(opening, "this `(` is never closed; add a `)`");
    if (!accept(")")) fail_unexpected();
    --depth_;
  }

  int parse_name() {
    const Token& name = tokens_[next_++];
    if (const auto own = names_.find(name.text); own != names_.end()) return own->second;
    const Builtin* builtin = find_builtin(name.text);
    if (builtin == nullptr) fail_unknown(name, false);
    if (builtin->arity() > 0) fail_at(name, "`{}` is a function; write {}", name.text, builtin->signature);
    if (is_ground_variable(builtin->op) && builtin->op != Op::z && !has_slope_)
      fail_at(name, "`{}` is known only where there is ground already: in steps, edits and paint rules",
              builtin->name());
    if (builtin->op == Op::exact_xn || builtin->op == Op::exact_yn)
      return world_position(builtin->op == Op::exact_xn ? 0 : 1);
    return add_node(builtin->op, builtin->typing == Typing::integer, {}, builtin->constant);
  }

  // wx or wy, spelt out.
  int world_position(size_t axis) {
    const auto number = [&](double value) { return add_node(Op::literal, false, {}, value); };
    const auto arithmetic = [&](Op op, int left, int right) { return combine(op, Operands::arithmetic, left, right); };
    if (!placement_) {
      const int half = arithmetic(Op::divide, add_node(axis == 0 ? Op::xx : Op::yy, true), number(2));
      return arithmetic(Op::subtract, add_node(axis == 0 ? Op::exact_xn : Op::exact_yn, false), half);
    }
    int sum = number(placement_->origin[axis]);
    for (const auto& [cells, step] :
         {std::pair(Op::exact_xn, placement_->east[axis]), {Op::exact_yn, placement_->north[axis]}}) {
      if (step != 0) sum = arithmetic(Op::add, sum, arithmetic(Op::multiply, add_node(cells, false), number(step)));
    }
    return sum;
  }

  [[nodiscard]] bool is_same_everywhere(int root) const {
    const std::vector<bool> needed = nodes_needed(expression_, root, true);
    for (size_t i = 0; i < needed.size(); ++i) {
      const Op op = expression_.nodes[i].op;
      if (needed[i] && ((op >= Op::x && op <= Op::level) || is_grid_function(op))) return false;
    }
    return true;
  }

  int parse_call() {
    const Token& name = tokens_[next_++];
    const Builtin* function = find_builtin(name.text);
    if (function == nullptr && !names_.contains(name.text)) fail_unknown(name, true);
    if (function == nullptr || function->arity() == 0) {
      fail_at(peek(), "`{0}` is not a function; to multiply, write `{0}*(`", quote(name));
    }
    const Token& bracket = open_bracket();
    std::vector<int> arguments;
    bool decimal_comma = false;
    if (!peek().is(")")) arguments.push_back(parse_infix());
    while (peek().is(",")) {
      decimal_comma = decimal_comma || at_decimal_comma();
      ++next_;
      arguments.push_back(parse_infix());
    }
    close_bracket(bracket);
    if (arguments.size() != function->arity()) {
      fail_at(name, "{} takes {} argument{}, not {}{}", function->signature, function->arity(),
              function->arity() == 1 ? "" : "s", arguments.size(),
              decimal_comma && arguments.size() > function->arity() ? "; decimals are written with a point" : "");
    }
    const bool integer = function->typing == Typing::either &&
                         std::ranges::all_of(arguments, [&](int node) { return is_integer(node); });
    for (int& argument : arguments) {
      argument =
          convert(argument, integer || (function->typing == Typing::last_integer && &argument == &arguments.back()));
    }
    if (function->op == Op::blur && !is_same_everywhere(arguments[1]))
      fail_at(name, "the radius of a blur must be the same everywhere; to vary it, lerp between two blurs");
    return add_node(function->op, integer, arguments);
  }

  [[nodiscard]] bool at_decimal_comma() const {
    return peek().is(",") && previous().kind == Token::Kind::integer && peek(1).is_number() &&
           previous().end + 1 == peek(1).begin;
  }

  [[noreturn]] void fail_unknown(const Token& name, bool called) const {
    std::vector<std::string> known;
    for (const auto& [own, node] : names_) {
      if (!called && own.size() < 64) known.push_back(own);
    }
    for (const Builtin& builtin : builtins()) {
      if ((builtin.arity() > 0) == called) known.emplace_back(builtin.name());
    }
    const std::string_view spelling = local_spelling(name.text);
    fail_at(name, "unknown {} `{}`{}", called ? "function" : "name", quote(name),
            spelling.empty() ? suggestion(name.text, known) : fmt::format("; here that is {}", spelling));
  }

  // After a complete value, where an operator or the end should be.
  [[noreturn]] void fail_unexpected() const {
    const Token& token = peek();
    if (at_decimal_comma())
      fail_at(token, "decimals are written with a point: `{}.{}`", quote(previous()), quote(peek(1)));
    if (token.is(",")) fail_at(token, "a comma belongs only between a function's arguments");
    if (token.is(")")) fail_at(token, "this `)` has no `(` before it");
    if (token.is("=")) fail_at(token, "to compare, write `==`; only a name can be given a value");
    if (token.kind == Token::Kind::symbol && !token.is("("))
      fail_at(token, "`{}` goes before a value, not after it", token.text);
    const bool new_line = source_.characters().find_first_of(U"\r\n", previous().end) < token.begin;
    if (depth_ == 0 && (new_line || peek(1).is("=")))
      fail_at(token, "a `;` or an operator is missing before `{}`", quote(token));
    fail_at(token, "an operator is missing; to multiply, write `{}*{}`", quote(previous()), quote(token));
  }

  SourceText source_;
  std::vector<Token> tokens_;
  Report& report_;
  bool has_slope_;
  std::optional<GridPlacement> placement_;
  Expression expression_;
  std::map<std::string, int> names_;
  size_t next_ = 0;
  int depth_ = 0;
  int warnings_ = 0;
};

}  // namespace

Expression parse_expression(std::string_view text, Report& report, const FormulaOptions& options) {
  if (text.size() > max_formula_bytes) {
    fail(ErrorCode::limit, "the formula is {} bytes long; the limit is 64 KiB", text.size());
  }
  return Parser(text, report, options).parse();
}

}  // namespace orogen::formula
