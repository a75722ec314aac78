require "boxoffice"

run Boxoffice::App
