package api

import (
	"encoding/json"
	"net/http"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/pictures"
)

type (
	sitePictureInput struct {
		Picture string `path:"picture"`
	}
	pictureInput struct {
		Slug    string `path:"slug"`
		Picture string `path:"picture"`
	}
	sitePictureUpload struct{ RawBody []byte }
	pictureUpload     struct {
		Slug    string `path:"slug"`
		RawBody []byte
	}
)

func (s *server) addSite() {
	answer(s, route{id: "get-site", pattern: "GET /site", summary: "The site's name, logo, front-page text and registration"}, s.getSite)
	answer(s, route{id: "update-site", pattern: "PATCH /site", access: admins, summary: "Change some of those"}, s.updateSite)

	const uploadBytes = pictures.MaxBytes + 1 // huma refuses a body that reaches its limit
	answer(s, route{id: "list-site-pictures", pattern: "GET /site/pictures", access: admins, summary: "The site's pictures"},
		func(c caller, _ *nothing) (wire.Pictures, error) { return s.listPictures(c, contest.Contest{}) })
	answer(s, route{
		id: "add-site-picture", pattern: "POST /site/pictures", access: admins, summary: "Upload the body as a picture of the site",
		status: http.StatusCreated, bodyBytes: uploadBytes,
	}, func(c caller, in *sitePictureUpload) (wire.Picture, error) {
		return s.addPicture(c, contest.Contest{}, in.RawBody)
	})
	perform(s, route{id: "delete-site-picture", pattern: "DELETE /site/pictures/{picture}", access: admins, summary: "Delete one of the site's pictures"},
		func(c caller, in *sitePictureInput) error {
			return s.Contests.Pictures.Delete(c, c.user, contest.Contest{}, in.Picture)
		})

	answer(s, route{id: "list-pictures", pattern: "GET /contests/{slug}/pictures", access: organisers, summary: "A contest's pictures"},
		func(c caller, in *bySlug) (wire.Pictures, error) {
			found, err := s.Contests.Catalog.Contest(c, in.Slug)
			if err != nil {
				return wire.Pictures{}, err
			}
			return s.listPictures(c, found)
		})
	answer(s, route{
		id: "add-picture", pattern: "POST /contests/{slug}/pictures", access: organisers, summary: "Upload the body as a picture for its description",
		status: http.StatusCreated, bodyBytes: uploadBytes,
	}, func(c caller, in *pictureUpload) (wire.Picture, error) {
		found, err := s.Contests.Catalog.Contest(c, in.Slug)
		if err != nil {
			return wire.Picture{}, err
		}
		return s.addPicture(c, found, in.RawBody)
	})
	perform(s, route{id: "delete-picture", pattern: "DELETE /contests/{slug}/pictures/{picture}", access: organisers, summary: "Delete a picture"},
		func(c caller, in *pictureInput) error {
			return s.within(c, in.Slug, func(found contest.Contest) error { return s.Contests.Pictures.Delete(c, c.user, found, in.Picture) })
		})
}

func siteOf(s contest.SiteSettings) wire.Site {
	return wire.Site{Name: s.Name, FrontText: s.FrontText, Logo: s.Logo, Registration: string(s.Registration), InviteCode: s.InviteCode}
}

func (s *server) getSite(c caller, _ *nothing) (wire.Site, error) {
	settings, err := s.Contests.Site.Settings(c, c.user)
	return siteOf(settings), err
}

func (s *server) updateSite(c caller, in *withBody[partial[wire.SiteRequest]]) (wire.Site, error) {
	err := s.Contests.Site.Update(c, c.user, func(settings *contest.SiteSettings) error {
		site := siteOf(*settings)
		err := json.Unmarshal(in.Body.text, &site)
		settings.Site = contest.Site{Name: site.Name, FrontText: site.FrontText, Logo: site.Logo, Registration: contest.Registration(site.Registration)}
		settings.InviteCode = site.InviteCode
		return err
	})
	if err != nil {
		return wire.Site{}, err
	}
	return s.getSite(c, nil)
}

func pictureOf(c contest.Contest, p contest.Picture) wire.Picture {
	return wire.Picture{Name: p.Name, Path: contest.PicturesPath(c.Slug) + p.Name, Bytes: p.Bytes}
}

func (s *server) listPictures(c caller, of contest.Contest) (wire.Pictures, error) {
	stored, err := s.Contests.Pictures.List(c, c.user, of)
	return wire.Pictures{Pictures: each(stored, func(p contest.Picture) wire.Picture { return pictureOf(of, p) })}, err
}

func (s *server) addPicture(c caller, to contest.Contest, data []byte) (wire.Picture, error) {
	name, err := s.Contests.Pictures.Add(c, c.user, to, data)
	return pictureOf(to, contest.Picture{Name: name, Bytes: int64(len(data))}), err
}
