require "newsletter"

Newsletter::Jobs.start_worker
run Newsletter::App
