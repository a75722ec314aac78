# Compiles, for boot.rb, the libraries that a service or its tests are likely to load.

%w[
  sinatra/base rack/test minitest minitest/spec minitest/mock puma puma/server puma/events
  base64 bigdecimal bigdecimal/util csv date digest fileutils json logger securerandom set time
].each { |library| require library }

# Rack loads most of itself on first use.
class WarmUp < Sinatra::Base
  post("/a/:id") { params.to_json }
end
abort "Sinatra does not answer" unless Rack::Test::Session.new(WarmUp).post("/a/1", "b" => "c").ok?

$LOADED_FEATURES.grep(%r{\A/usr/.*\.rb\z}).each do |path|
  compiled = "#{BYTECODE}#{path}"
  FileUtils.mkdir_p(File.dirname(compiled))
  File.binwrite(compiled, RubyVM::InstructionSequence.compile_file(path).to_binary)
  File.utime(File.atime(path), File.mtime(path), compiled)
end
