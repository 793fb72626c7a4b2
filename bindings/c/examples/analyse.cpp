// Analyses a position on another thread, shows each depth, and stops when Enter is pressed.
// Handles become unique pointers and statuses become exceptions. Usage: analyse [FEN]

#include <crownhead.h>

#include <future>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

namespace {

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

template <class Function, class... Arguments> void call(Function function, Arguments... arguments) {
    CrownheadError error;
    if (function(arguments..., &error) != CROWNHEAD_OK) throw std::runtime_error(error.message);
}

// Calls a function whose result is a handle.
template <class T, class Function, class... Arguments>
Owned<T> own(void (*release)(T *), Function function, Arguments... arguments) {
    T *handle = nullptr;
    call(function, arguments..., &handle);
    return {handle, release};
}

std::string text_of(CrownheadMove move) {
    char text[CROWNHEAD_TEXT_SIZE];
    call(crownhead_move_to_text, move, text, sizeof text, nullptr);
    return text;
}

// No exception may pass through the library.
void show(const CrownheadReport *report, void *stream) try {
    auto &out = *static_cast<std::ostream *>(stream);
    const CrownheadLine &line = *report->lines[0];
    out << "depth " << report->depth << ' ' << line.assessment;
    for (size_t ply = 0; ply < line.move_count; ply++) out << ' ' << text_of(line.moves[ply]);
    out << std::endl;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
}

void analyse(CrownheadPosition position) {
    auto engine = own(crownhead_engine_free, crownhead_engine_new);
    auto control = own(crownhead_control_free, crownhead_control_new);
    CrownheadSearchOptions options{};
    options.size = sizeof options;
    options.control = control.get();
    options.progress = show;
    options.user = &std::cout;

    auto thinking = std::async(std::launch::async, [&] {
        return own(crownhead_report_free, crownhead_engine_search, engine.get(), position, &options);
    });
    std::cin.get();
    call(crownhead_control_stop, control.get());
    auto report = thinking.get();
    std::cout << "Stopped at depth " << report->depth << ": play " << text_of(report->best_move) << '\n';
}

} // namespace

int main(int argc, char **argv) {
    try {
        CrownheadPosition position = crownhead_position_start();
        if (argc > 1) call(crownhead_position_from_fen, argv[1], &position);
        analyse(position);
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
