language: ruby
description: >-
  Ruby 3.1 with its standard library, Sinatra 3.0, Rack 2.2, Puma 5.6, rack-test 2.0 and Minitest
  5.17. Nothing else is installed (there is no Bundler, ActiveSupport or SQLite), and there is no
  network.
tests:
  - test/**/*_test.rb
protected:
  - test/**
run: exec run-tests "$@"
local:
  setup: >-
    ruby -e 'gem "puma", "~> 5.6"; gem "minitest", "~> 5.16"; require "sinatra/base"; require "rack/test"' &&
    mkdir "$PREFIX/bin" &&
    install "$RUNTIME/run-tests" "$RUNTIME/run-service" "$PREFIX/bin"
  needs: Ruby 3.1 with Sinatra 3, Puma 5, rack-test and Minitest 5, as Debian bookworm packages them
