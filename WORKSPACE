workspace(name = "gpurtc")

load("//third_party:repositories.bzl", "system_repositories")
load("//translate:library_list.bzl", "library_list")

system_repositories()

library_list(name = "api_libraries")
