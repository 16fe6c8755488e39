-- What the files hold that were unpacked or decoded. A huge file cannot be read as one value.
select size{{ ", md5(content) as digest" if with_content }}
from read_blob({{ pattern | literal }})
