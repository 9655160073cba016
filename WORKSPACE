workspace(name = "gpurtc")

load("//third_party:repositories.bzl", "system_repositories")

system_repositories()
