#include "formula/program.h"

#include <bit>
#include <memory>
#include <utility>

namespace orogen::formula {
namespace {

// The code that gives the same result with the accumulator and the operand swapped.
std::optional<Code> mirrored(Code code) {
  switch (code) {
    case Code::add:
    case Code::multiply:
    case Code::equal:
    case Code::bit_and:
    case Code::bit_or:
    case Code::bit_xor:
    case Code::integer_add:
    case Code::integer_equal:
    case Code::integer_multiply: return code;
    case Code::subtract: return Code::subtract_reversed;
    case Code::divide: return Code::divide_reversed;
    case Code::min: return Code::min_reversed;
    case Code::max: return Code::max_reversed;
    case Code::less: return Code::greater;
    case Code::less_equal: return Code::greater_equal;
    case Code::clear: return Code::clear_reversed;
    case Code::integer_less: return Code::integer_greater;
    default: return std::nullopt;
  }
}

// The terms that the root needs, depth first, so that a term's user tends to follow it at once.
std::vector<TermId> evaluation_order(const std::vector<Term>& terms, TermId root) {
  std::vector<TermId> order;
  std::vector<bool> done(terms.size());
  for (std::vector<TermId> stack{root}; !stack.empty();) {
    const Term& term = terms[stack.back()];
    const bool a_waits = term.a != no_term && !done[term.a];
    const bool b_waits = term.b != no_term && !done[term.b];
    if (a_waits || b_waits) {
      stack.push_back(a_waits ? term.a : term.b);
      continue;
    }
    done[stack.back()] = true;
    order.push_back(stack.back());
    stack.pop_back();
  }
  return order;
}

}  // namespace

// Orders the terms, keeps each in the accumulator when its user comes next, and finds the others a place in memory.
class Scheduler {
 public:
  Scheduler(const Graph& graph, TermId root, Program& program)
      : terms_(graph.terms()), order_(evaluation_order(terms_, root)), places_(terms_.size()), program_(program) {
    note_use(root, by_vertex);
    for (const TermId id : order_) {
      note_use(terms_[id].a, stage_of(id));
      note_use(terms_[id].b, stage_of(id));
    }
    for (const TermId id : order_) {
      if (terms_[id].code != Code::constant) continue;
      places_[id].offset = allocate(max_lanes);
      program.constants_.emplace_back(places_[id].offset, terms_[id].immediate);
    }
  }

  // Appends the instructions of one stage; the accumulator is left holding `result`, if there is one.
  void schedule(Varies stage, std::vector<Instruction>& code, TermId result = no_term) {
    stage_ = stage;
    code_ = &code;
    held_ = no_term;
    for (const TermId id : order_) {
      if (terms_[id].code != Code::constant && stage_of(id) == stage) compute(id);
    }
    if (result == no_term) {
      spill();
    } else if (held_ != result) {
      emit(Code::load, result);
    }
  }

 private:
  struct Home {
    uint32_t offset = 0;
    int uses = 0;          // Those still to come.
    bool hoisted = false;  // Used by a later stage, so kept for every column or row.
  };

  // What depends on constants alone is worked out with the columns, since that stage comes first.
  [[nodiscard]] Varies stage_of(TermId id) const { return terms_[id].varies == never ? by_column : terms_[id].varies; }

  void note_use(TermId id, Varies stage) {
    if (id == no_term) return;
    ++places_[id].uses;
    if (terms_[id].code != Code::constant && stage_of(id) != stage) places_[id].hoisted = true;
  }

  uint32_t allocate(uint32_t size) { return std::exchange(program_.memory_size_, program_.memory_size_ + size); }

  void compute(TermId id) {
    const Term& term = terms_[id];
    const bool swapped = term.b != no_term && held_ == term.b && held_ != term.a && mirrored(term.code);
    const TermId first = swapped ? term.b : term.a;
    const TermId second = swapped ? term.a : term.b;
    if (first == no_term || first != held_ || places_[first].uses > 1) spill();
    if (first != no_term && first != held_) emit(Code::load, first);
    emit(swapped ? *mirrored(term.code) : term.code, second, static_cast<uint32_t>(term.immediate));
    release(first);
    release(second);
    held_ = id;
  }

  void spill() {
    if (held_ == no_term) return;
    Home& home = places_[held_];
    if (home.hoisted && terms_[held_].varies != never) {
      home.offset = allocate(stage_ == by_row ? tile_rows : tile_columns);
    } else if (home.hoisted || free_blocks_.empty()) {
      home.offset = allocate(block_size);
    } else {
      home.offset = free_blocks_.back();
      free_blocks_.pop_back();
    }
    emit(Code::store, held_);
  }

  void release(TermId id) {
    if (id == no_term || terms_[id].code == Code::constant) return;
    Home& home = places_[id];
    if (--home.uses == 0 && !home.hoisted && home.offset != 0) free_blocks_.push_back(home.offset);
  }

  void emit(Code code, TermId operand, uint32_t immediate = 0) {
    Instruction instruction{select_case(code, false), code, 0, 0, immediate};
    if (operand != no_term) {
      const Varies varies = terms_[operand].varies;
      const bool scalar = code != Code::store && (varies == never || (varies == by_row && stage_ == by_vertex));
      instruction.selector = select_case(code, scalar);
      instruction.offset = places_[operand].offset;
      instruction.moving = places_[operand].hoisted && varies != never ? UINT32_MAX : 0;
    }
    code_->push_back(instruction);
  }

  const std::vector<Term>& terms_;
  std::vector<TermId> order_;
  std::vector<Home> places_;
  Program& program_;
  std::vector<uint32_t> free_blocks_;
  Varies stage_ = never;
  std::vector<Instruction>* code_ = nullptr;
  TermId held_ = no_term;
};

Program::Program(const Expression& expression, const Domain& domain, Code last) {
  Graph graph;
  const TermId root = lower(expression, domain, graph);
  Scheduler scheduler(graph, root, *this);
  scheduler.schedule(by_column, by_column_);
  scheduler.schedule(by_row, by_row_);
  scheduler.schedule(by_vertex, by_vertex_, root);
  by_column_.push_back({select_case(Code::end, false)});
  by_row_.push_back({select_case(Code::end, false)});
  by_vertex_.push_back({select_case(last, false), last});
}

void Program::run_tile(int xn, int yn, Run run) const {
  struct alignas(64) Lanes {
    std::array<double, max_lanes> values;
  };
  const auto storage = std::make_unique_for_overwrite<Lanes[]>(memory_size_ / max_lanes);
  run.memory = reinterpret_cast<double*>(storage.get());
  for (const auto& [offset, bits] : constants_) run.memory[offset] = std::bit_cast<double>(bits);

  std::array<double, tile_columns> positions;
  const auto run_axis = [&](const std::vector<Instruction>& code, int first, size_t count) {
    if (code.size() == 1) return;
    for (int i = 0; i < static_cast<int>(count); ++i) positions[i] = first + i;
    const std::array<const double*, 2> inputs{positions.data(), positions.data()};
    execute(code, {run.memory, count, 1, 0, inputs.data()});
  };
  run_axis(by_column_, xn, run.columns);
  run_axis(by_row_, yn, run.rows);
  execute(by_vertex_, run);
}

}  // namespace orogen::formula
