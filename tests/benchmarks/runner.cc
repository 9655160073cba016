#include "tests/benchmarks/runner.h"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <limits>
#include <sstream>
#include <stdexcept>

namespace gpurtc::bench {
namespace {

// As a float it is a NaN, and no int result is this either.
constexpr Word kPoison = 0xffffffff;

template <typename Work>
double SecondsFor(Work work) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  work();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// The rest of the line is a path.
std::string ReadNamedFile(std::istream& words) {
  std::string path;
  std::getline(words >> std::ws, path);
  std::ostringstream text;
  if (!(text << std::ifstream(path).rdbuf())) {
    throw std::runtime_error("cannot read " + path);
  }
  return text.str();
}

double PeakResidentBytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes) {
      return kibibytes * 1024;
    }
  }
  throw std::runtime_error("/proc/self/status has no VmHWM");
}

class Session {
 public:
  explicit Session(std::unique_ptr<Runtime> runtime)
      : runtime_(std::move(runtime)) {}

  void Answer(std::istream& words, std::ostream& answer) {
    std::string command;
    std::string name;
    double amount = 0;
    words >> command;
    if (command == "describe") {
      answer << runtime_->Describe();
    } else if (command == "compile") {
      const std::string source = ReadNamedFile(words);
      answer << SecondsFor([&] { runtime_->Compile(source); });
    } else if (command == "load" && words >> name) {
      answer << Load(name, ReadNamedFile(words));
    } else if (command == "time" && words >> amount) {
      answer << FastestLaunch(amount);
    } else if (command == "latency" && words >> amount) {
      answer << SecondsFor([&] {
                  for (int i = 0; i < amount; ++i) runtime_->LaunchAndWait();
                }) / amount;
    } else if (command == "memory") {
      answer << PeakResidentBytes();
    } else if (command == "buffers") {
      size_t words = workload_.expected.size();
      for (const Words& input : workload_.inputs) words += input.size();
      answer << words * sizeof(Word);
    } else {
      throw std::runtime_error("bad command " + command);
    }
  }

 private:
  double Load(const std::string& name, const std::string& source) {
    workload_ = MakeWorkload(name);
    runtime_->Upload(workload_);
    ResetOutput();
    const double seconds = SecondsFor([&] {
      runtime_->Compile(source);
      runtime_->Load(name.substr(0, name.find('.')));
      runtime_->LaunchAndWait();
    });
    CheckOutput();
    return seconds;
  }

  double FastestLaunch(double budget) {
    constexpr int kLeastLaunches = 3;
    double fastest = std::numeric_limits<double>::infinity();
    for (int i = 0; i < kLeastLaunches || budget > 0; ++i) {
      if (i == 0 || workload_.accumulates) ResetOutput();
      const double seconds = SecondsFor([&] { runtime_->LaunchAndWait(); });
      fastest = std::min(fastest, seconds);
      budget -= seconds;
    }
    CheckOutput();
    return fastest;
  }

  void ResetOutput() {
    output_.assign(workload_.expected.size(),
                   workload_.accumulates ? 0 : kPoison);
    runtime_->WriteOutput(output_);
  }

  void CheckOutput() {
    runtime_->ReadOutput(output_);
    Verify(workload_, output_);
  }

  const std::unique_ptr<Runtime> runtime_;
  Workload workload_;
  Words output_;
};

}  // namespace

int ServeLines(const std::function<void(std::istream&, std::ostream&)>& reply) {
  for (std::string line; std::getline(std::cin, line);) {
    try {
      std::istringstream words(line);
      std::ostringstream answer;
      reply(words, answer);
      std::cout << "ok " << answer.str();
    } catch (const std::exception& error) {
      std::string why = error.what();
      std::ranges::replace(why, '\n', ' ');
      std::cout << "error " << why;
    }
    std::cout << '\n' << std::flush;
  }
  return 0;
}

int Serve(const std::function<std::unique_ptr<Runtime>()>& open) {
  std::unique_ptr<Session> session;
  return ServeLines([&](std::istream& words, std::ostream& answer) {
    if (session == nullptr) session = std::make_unique<Session>(open());
    session->Answer(words, answer);
  });
}

}  // namespace gpurtc::bench
