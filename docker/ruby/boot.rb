# Loaded first by every Ruby process in the image, in place of RubyGems, which costs more to start
# than most services do.

BYTECODE = "/opt/bytecode".freeze

# Debian's gems, then those that come with Ruby.
$LOAD_PATH.concat Dir[
  "/usr/share/rubygems-integration/*/gems/*/lib",
  "/usr/lib/*/rubygems-integration/*/{gems/*/lib,extensions/*/*/*}",
  "/usr/lib/ruby/gems/*/gems/*/lib"
]
autoload :Gem, "rubygems"

# Ruby asks this before it parses a file.
def (RubyVM::InstructionSequence).load_iseq(path)
  compiled = "#{BYTECODE}#{path}"
  return unless File.file?(compiled) && File.mtime(compiled) == File.mtime(path)

  load_from_binary(File.binread(compiled))
end
